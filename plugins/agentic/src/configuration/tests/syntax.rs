//! Odd and broken files, which must hide nothing.

use agentsec_sdk::Confidence;

use super::{check, marked, scan, server};

#[test]
fn duplicate_keys_and_escapes_hide_nothing() {
    let texts = [
        r#"{"mcpServers": {}, "mcpServers": {"a": {"url": "http://a.example"}}}"#,
        r#"{"mcpServers": {"a": {"url": "http://a.example"}, "a": {"url": "https://a.example"}}}"#,
        r#"{"mcp\u0053ervers": {"a": {"url": "http:\/\/a.example"}}}"#,
    ];
    check(".mcp.json", &["plain-http"], &texts);
    let commands = r#"{"mcpServers": {"a": {"command": "a", "args": ["b"], "command": "npx", "args": ["b@1.0.0"]}}}"#;
    check(".mcp.json", &["unpinned-server"], &[commands]);
    check("SKILL.md", &["approvals-off"], &["---\na: &a {permissionMode: bypassPermissions}\n<<: *a\n---\n"]);
}

#[test]
fn a_file_that_cannot_be_read_is_a_gap_that_names_the_line() {
    check(".mcp.json", &["line 2"], &["{\n\"a\": ]".to_owned(), format!("\n{}", "[".repeat(9000))]);
    check(".mcp.json", &["line 1"], &["[".repeat(250) + &"]".repeat(250)]);
    check(".codex/config.toml", &["line 2"], &["a = 1\na = 2\n".to_owned(), format!("\na = {}", "[".repeat(9000))]);
    check("SKILL.md", &["line 3"], &["---\nname: a\nhooks: [a] b\n---\n"]);
    check(
        ".github/workflows/a.yml",
        &["line 2"],
        &["name: claude\non: a: b\n".to_owned(), format!("# claude\n{}a", "- ".repeat(9000))],
    );
    let doubling: String = (1..40).map(|n| format!("&a{n} [*a{0}, *a{0}], ", n - 1)).collect();
    check(".github/workflows/a.yml", &["line 1"], &[format!("[&a0 claude, {doubling}]")]);
}

#[test]
fn a_file_with_nothing_for_an_agent_is_no_gap() {
    check(".vscode/settings.json", &[], &["", "// Nothing.", "[]"]);
    check("manifest.json", &[], &["{% template %}"]);
    check("SKILL.md", &[], &["# Title", "---\ndescription: Use: when\n---\npermissionMode: bypassPermissions\n"]);
}

#[test]
fn a_finding_marks_its_setting_and_is_downgraded_in_an_example() {
    let text = "---\nname: é\npermissionMode: bypassPermissions\n---\n";
    let finding = &scan("examples/agents/a.md", text).findings[0];
    assert_eq!(marked(text, &finding.span), "permissionMode: bypassPermissions");
    assert_eq!(finding.confidence, Confidence::Low);
}

#[test]
fn any_mixture_of_fragments_is_survived() {
    let fragments: Vec<_> =
        "$(,),(,`,',\",\\,\n,|,&,<<,<,>,#, , ,é,${{,sh -c ,eval ,curl ,npx ,docker run ,-v ,-,@,:,/,=,\
                             http://,env ,xargs ,cmd /c ,a,[,],*a,&a ,: ,- ,{,[[ "
            .split(',')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let text: String = (0..10).map(|_| *random.choice(&fragments).unwrap()).collect();
        scan(".mcp.json", &server(serde_json::json!({ "command": text, "url": text, "env": { "KEY": text } })));
        scan("SKILL.md", &format!("---\nallowed-tools: {text}\n---\n"));
        scan(".codex/config.toml", &format!("notify = {text}"));
        let job = serde_json::json!({ "if": text, "steps": [{ "run": format!("claude --yolo {text}") }] });
        scan(".github/workflows/a.yml", &format!("on: issues\njobs:\n  a: {job}"));
    }
}
