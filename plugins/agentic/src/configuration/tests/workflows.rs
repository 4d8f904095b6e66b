//! Workflows that run an agent, and their guarded counterparts.

use super::{check, marked, scan};

const PATH: &str = ".github/workflows/a.yml";
const BODY: &str = "${{ github.event.issue.body }}";
const WRITES: &str = "permissions: {contents: write}";
const OPEN_STEP: &str = "{run: 'gemini --yolo -p \"$BODY\"'}";

fn workflow(on: &str, job: &str, step: &str) -> String {
    format!("on: {on}\nenv:\n  BODY: {BODY}\njobs:\n  a:\n    {job}\n    steps:\n      - {step}\n")
}

fn on_issues(job: &str, steps: &[impl AsRef<str>]) -> Vec<String> {
    steps.iter().map(|step| workflow("issues", job, step.as_ref())).collect()
}

fn action(name: &str, inputs: &str) -> String {
    format!("{{uses: {name}@v1, with: {{{inputs}}}}}")
}

fn claude(inputs: &str) -> String {
    action("anthropics/claude-code-action", &format!("allowed_non_write_users: '*', {inputs}"))
}

#[test]
fn actions() {
    let prompt = format!("prompt: 'Fix {BODY}'");
    let codex = |inputs: &str| action("openai/codex-action", &format!("{prompt}, {inputs}"));
    let gemini = |tools: &str| {
        action("google-github-actions/run-gemini-cli", &format!("prompt: Fix $BODY, settings: '{tools}'"))
    };
    let inference = |inputs: &str| action("actions/ai-inference", &format!("{prompt}, {inputs}"));
    let open = [
        claude(""),
        claude(&format!("{prompt}, claude_args: '--max-turns 3 --allowedTools \"Read,Bash\"'")),
        claude("prompt: 'Fix #${{ github.event.issue.number }}', claude_args: --dangerously-skip-permissions"),
        codex("allow-users: '*'"),
        gemini(""),
        gemini(r#"{"a": ${{ vars.A }}, "tools": {"core": ["run_shell_command"]}}"#),
    ];
    check(PATH, &["open-agent"], &on_issues(WRITES, &open));
    let limited = [
        claude(&format!("{prompt}, claude_args: '--allowedTools \"Bash(gh issue edit:*)\"'")),
        gemini(r#"{"coreTools": ["run_shell_command(gh issue comment)"]}"#),
        inference("enable-github-mcp: true"),
    ];
    check(PATH, &["steerable-agent"], &on_issues(WRITES, &limited));
    let safe = [
        action("anthropics/claude-code-action", &format!("{prompt}, claude_args: --allowedTools Bash")),
        claude(&format!("{prompt}, claude_args: --allowedTools Read --disallowedTools Bash")),
        claude(&format!(
            "{prompt}, claude_args: '--allowedTools \"Bash(gh issue view:*),mcp__github__get_issue_comments\"'"
        )),
        claude("prompt: Update the changelog, claude_args: --allowedTools Bash"),
        codex("sandbox: danger-full-access"),
        codex("allow-users: '*', sandbox: read-only"),
        gemini(r#"{"tools": {"core": ["run_shell_command(echo)"]}}"#),
        inference(""),
    ];
    check(PATH, &[], &on_issues(WRITES, &safe));
}

#[test]
fn programs() {
    let run = |script: &str| format!("run: |\n          {}", script.replace('\n', "\n          "));
    let open = [
        "claude -p \"$BODY\" \\\n  --dangerously-skip-permissions",
        "gh issue view 1 > issue.txt\nnpx -y @openai/codex exec --full-auto < issue.txt",
        "cat > p.md <<EOF\nHere's the issue: $BODY\nEOF\ncopilot --allow-all-tools -p \"$(cat p.md)\"",
        "cursor-agent --force -p 'Run gh issue view and fix it'",
        "echo \"$BODY\" | gemini -y",
    ];
    check(PATH, &["open-agent"], &on_issues(WRITES, &open.map(run)));
    let safe = [
        "claude -p \"Edit nothing, and use no Bash: $BODY\"",
        "echo \"$BODY\"\nclaude -p 'Tidy up' --dangerously-skip-permissions",
        "codex exec \"$BODY\"",
        "npx -y @google/gemini-cli -p \"$BODY\"",
    ];
    check(PATH, &[], &on_issues(WRITES, &safe.map(run)));
}

#[test]
fn text_passes_through_outputs_and_the_environment_file() {
    let first = "{id: read, run: 'echo \"text=$BODY\" >> $GITHUB_OUTPUT'}\n      \
                 - run: gemini -y -p '${{ steps.read.outputs.text }}'";
    let second = "run: echo \"TEXT=$BODY\" >> $GITHUB_ENV\n      - run: gemini -y -p \"$TEXT\"";
    let third = "run: gh issue view 1 > issue.md\n      - run: gemini -y -p 'Fix what issue.md says'";
    check(PATH, &["open-agent"], &on_issues(WRITES, &[first, second, third]));
    check(PATH, &[], &on_issues(WRITES, &[first, second].map(|steps| steps.replace("$BODY", "a"))));
}

#[test]
fn tokens() {
    check(PATH, &["open-agent"], &on_issues("name: a", &[OPEN_STEP]));
    check(PATH, &["steerable-agent"], &on_issues("permissions: read-all", &[OPEN_STEP]));
    check(PATH, &[], &on_issues("permissions: {issues: write}", &["run: codex exec --full-auto \"$BODY\""]));
}

#[test]
fn triggers() {
    let on = |event| workflow(event, WRITES, OPEN_STEP);
    check(
        PATH,
        &["open-agent"],
        &["[push, issue_comment]", "{issues: {types: [opened]}}", "\n  pull_request_target:"].map(on),
    );
    check(PATH, &[], &["pull_request", "workflow_dispatch", "{issues: {types: [labeled]}}"].map(on));
}

#[test]
fn guards() {
    let when = |condition: &str| {
        workflow(
            "issues",
            &format!("if: \"{}\"", condition.replace("WHO", "github.event.issue.author_association")),
            OPEN_STEP,
        )
    };
    let guards = [
        "WHO == 'OWNER' || WHO == 'MEMBER'",
        "${{ contains(github.event.issue.body, '@a') && contains(fromJSON('[\\\"OWNER\\\"]'), WHO) }}",
        "!(WHO != 'OWNER')",
        "github.actor == 'me'",
        "github.event_name == 'push' || (github.event_name == 'issues' && WHO == 'OWNER')",
        "contains(github.event.issue.labels.*.name, 'approved')",
    ];
    check(PATH, &[], &guards.map(when));
    let leaks = [
        "WHO == 'OWNER' || contains(github.event.issue.body, '@a')",
        "WHO != 'OWNER'",
        "WHO == 'NONE'",
        "github.actor == github.event.issue.user.login",
        "github.actor != 'a[bot]'",
        "!contains(github.event.issue.labels.*.name, 'skip')",
        "contains(github.event.issue.body, 'a && github.actor')",
        "github.event_name == 'issues'",
    ];
    check(PATH, &["open-agent"], &leaks.map(when));
    let on_comment = |whose| {
        workflow("issue_comment", &format!("if: github.event.{whose}.author_association == 'OWNER'"), OPEN_STEP)
    };
    check(PATH, &[], &[on_comment("comment")]);
    check(PATH, &["open-agent"], &[on_comment("issue")]);
    let asking = format!("run: gh api repos/a/b/collaborators/$ACTOR/permission | grep admin\n      - {OPEN_STEP}");
    check(PATH, &[], &on_issues(WRITES, &[asking]));
    let after = |gate| workflow("issues", "needs: [gate]", OPEN_STEP) + "  gate:\n    if: " + gate;
    check(PATH, &[], &[after("github.actor == 'me'")]);
    check(PATH, &["open-agent"], &[after("true")]);
}

#[test]
fn the_trace_runs_from_the_trigger_to_the_prompt() {
    let text = workflow("issues", WRITES, &claude("prompt: 'Fix ${{ env.BODY }}', claude_args: --allowedTools Bash"));
    let finding = &scan(PATH, &text).findings[0];
    let trace: Vec<_> = finding.trace.iter().map(|step| marked(&text, &step.span)).collect();
    assert_eq!(trace, ["issues", "allowed_non_write_users: '*'", &format!("BODY: {BODY}"), "env.BODY"]);
}
