//! Reads permission rules that let an agent use a tool without asking, such as `Bash(npm test:*)`.

use agentsec_formats::shell::{is_interpreter, program_name};

const SHELL_TOOLS: &[&str] = &["bash", "powershell", "shell", "run_shell_command", "shelltool"];
/// Programs, besides interpreters, that run whatever their arguments name.
const RUNNERS: &[&str] = &[
    "npx",
    "bunx",
    "uvx",
    "sudo",
    "env",
    "xargs",
    "exec",
    "uv run",
    "pipx run",
    "npm exec",
    "pnpm dlx",
    "docker",
    "docker run",
];
const SENDERS: &[&str] = &["curl", "wget", "nc", "ssh", "scp"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grant {
    /// Any command.
    Shell,
    /// A program that runs any code, with any arguments.
    Interpreter,
    /// A program that sends to any address, with any arguments.
    Sender,
}

/// The rules of a list, which has commas or spaces between them.
pub fn split(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let is_separator = move |c: char| {
        depth = if c == ')' { depth.saturating_sub(1) } else { depth + usize::from(c == '(') };
        depth == 0 && (c.is_whitespace() || ",\"'[]=".contains(c))
    };
    list.split(is_separator).filter(|rule| !rule.is_empty())
}

/// What a rule grants, if it is more than a few commands. Claude alone needs a `*` to allow arguments.
pub fn grant(rule: &str) -> Option<Grant> {
    let (tool, pattern) = rule.split_once('(').unwrap_or((rule, "*"));
    let (tool, pattern) = (tool.trim().to_ascii_lowercase(), pattern.trim_end_matches(')').trim());
    let is_prefix = pattern.ends_with('*') || !matches!(&*tool, "bash" | "powershell");
    (SHELL_TOOLS.contains(&&*tool) && is_prefix).then(|| prefix_grant(pattern.trim_end_matches(['*', ':', ' '])))?
}

/// What is granted by allowing every command that starts with `prefix`.
pub fn prefix_grant(prefix: &str) -> Option<Grant> {
    let (program, arguments) = prefix.split_once(' ').unwrap_or((prefix, ""));
    let program = program_name(program);
    let command = format!("{program} {arguments}");
    if prefix.is_empty() {
        Some(Grant::Shell)
    } else if is_interpreter(&program) && matches!(arguments, "" | "-c" | "-e" | "-m")
        || RUNNERS.contains(&command.trim())
    {
        Some(Grant::Interpreter)
    } else {
        (SENDERS.contains(&&*program) && arguments.split_whitespace().all(|word| word.starts_with('-')))
            .then_some(Grant::Sender)
    }
}
