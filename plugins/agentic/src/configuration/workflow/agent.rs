//! Recognises a step that gives untrusted text to an agent.

use std::ops::Range;

use agentsec_formats::shell::Script;
use agentsec_formats::value::Value;

use super::privilege::{Privilege, allowed_by, codex, gemini_action, privilege_of};
use super::taint::{TaintScope, Trace, issue_reference};
use crate::configuration::report::Report;

const PROMPTS: &[&str] = &[
    "with/prompt",
    "with/direct_prompt",
    "with/override_prompt",
    "with/custom_instructions",
    "with/system-prompt",
    "with/input",
];
const PROMPT_FILES: &[&str] = &["with/prompt-file", "with/prompt_file"];
const CLAUDE_OPTIONS: &[&str] = &["with/claude_args", "with/allowed_tools", "with/settings"];

pub struct Agent<'a> {
    pub place: Range<usize>,
    pub privilege: Privilege,
    /// The input that disables the action's own check of the actor.
    pub bypass: Option<&'a Value>,
    pub path: Trace,
}

impl<'a> Agent<'a> {
    pub fn in_step(step: &'a Value, taint: &TaintScope, report: &mut Report) -> Option<Self> {
        match step.get("uses") {
            Some(uses) => Self::in_action(step, uses, taint, report),
            None => Self::in_script(step.get("run")?, taint, report),
        }
    }

    fn in_action(step: &'a Value, uses: &Value, taint: &TaintScope, report: &Report) -> Option<Self> {
        let inputs = |paths: &[&str]| step.at_any(paths).iter().map(|input| &*input.text).collect::<Vec<_>>().join(" ");
        let wildcard =
            |path| step.at(path).into_iter().find(|input| input.text.split(',').any(|user| user.trim() == "*"));
        let mut prompts = step.at_any(PROMPTS);
        // Some modes read the whole thread, whatever the prompt says.
        let mut reads_thread = false;
        let (bypass, privilege) = match uses.text.to_ascii_lowercase().split('@').next()? {
            "anthropics/claude-code-action" => {
                reads_thread = prompts.is_empty() || inputs(&["with/track_progress"]) == "true";
                let least = if reads_thread { Privilege::EditsAndTools } else { Privilege::None };
                let bypass = wildcard("with/allowed_non_write_users").or(wildcard("with/allowed_bots"))?;
                (Some(bypass), allowed_by(&inputs(CLAUDE_OPTIONS)).max(least))
            }
            "anthropics/claude-code-base-action" | "anthropics/claude-code-action/base-action" => {
                (None, allowed_by(&inputs(CLAUDE_OPTIONS)))
            }
            "openai/codex-action" => {
                let options = inputs(&["with/sandbox", "with/safety-strategy", "with/codex-args"]);
                (Some(wildcard("with/allow-users")?), codex(&options, Privilege::Edits))
            }
            "google-github-actions/run-gemini-cli" | "google-gemini/gemini-cli-action" => {
                (None, gemini_action(&inputs(&["with/settings", "with/settings_json"])))
            }
            "actions/ai-inference" if inputs(&["with/enable-github-mcp"]) == "true" => (None, Privilege::Tools),
            _ => return None,
        };
        // A prompt that is kept in a file, or is a slash command, finds the text in the step's variables.
        let is_elsewhere =
            !step.at_any(PROMPT_FILES).is_empty() || prompts.iter().any(|prompt| prompt.text.starts_with('/'));
        if is_elsewhere {
            prompts.extend(step.at("env/*"));
        }
        let path = prompts.iter().find_map(|prompt| taint.trace_into(prompt, report));
        let path = path.or_else(|| reads_thread.then(|| vec![(uses.range.clone(), "the action reads their text")]))?;
        Some(Self { place: uses.range.clone(), privilege, bypass, path })
    }

    fn in_script(run: &Value, taint: &TaintScope, report: &mut Report) -> Option<Self> {
        let script = Script::parse(&run.text);
        if script.is_too_deep {
            report.too_deep(run);
        }
        let is_injectable = |privilege: Privilege| {
            taint.follow(&script, &|command, tainted| {
                let is_told = command.arguments().into_iter().any(|word| issue_reference(word).is_some());
                (is_told || tainted.on_input || tainted.in_words.contains(&true))
                    && privilege_of(command) == Some(privilege)
            })
        };
        let privilege = [Privilege::Shell, Privilege::EditsAndTools, Privilege::Tools, Privilege::Edits]
            .into_iter()
            .find(|&it| is_injectable(it))?;
        let command = script.commands().into_iter().find(|command| privilege_of(command) == Some(privilege))?;
        let place = report.locate(run, &command.words[0].text);
        Some(Self { place, privilege, bypass: None, path: taint.trace_into(run, report)? })
    }
}
