//! The secrets plugin, as a component in the real binary.

use crate::support::{Project, leak, token};

fn random(seed: u64, length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(|| random.alphanumeric()).take(length).collect()
}

fn key_lines() -> [String; 3] {
    [format!("MIIE{}", random(1, 60)), random(2, 64), random(3, 24)]
}

fn private_key(line_ending: &str) -> String {
    let armour = |edge| format!("-----{edge} PRIVATE KEY-----");
    [armour("BEGIN"), key_lines().join(line_ending), armour("END")].join(line_ending)
}

#[test]
fn tokens_and_keys_are_found_in_any_file() {
    let project = Project::new();
    project
        .write(".env", format!("AWS_SECRET_ACCESS_KEY={}\n", random(4, 40)))
        .write("account.json", format!(r#"{{"private_key": "{}\n"}}"#, private_key(r"\n")))
        .write("deploy", private_key("\r\n"))
        .write("min.js", format!("{0}k='{1}';{0}", "a=1;".repeat(250_000), token(1)));
    let run = project.scan_secrets(&[]);
    assert_eq!(run.exits(1).each("findings", "path"), [".env", "account.json", "deploy", "min.js"]);
    assert_eq!(
        run.each("findings", "rule_id"),
        ["secrets.aws-secret-key", "secrets.private-key", "secrets.private-key", "secrets.gitlab-token"]
    );
}

#[test]
fn no_format_shows_a_secret_even_beside_another_finding() {
    // Neither is listed: one has a wrong checksum, and the other is glued to a word.
    let neighbours = [random(5, 36), random(6, 24)];
    let project = Project::new();
    project
        .write("app.py", format!("a = 'npm_{}'\n{}b = 'xsk_live_{}'\n", neighbours[0], leak(1), neighbours[1]))
        .write("key.pem", private_key("\n"));
    for format in ["text", "json", "sarif"] {
        let run = project.scan(&["--scanners", "secrets", "--format", format]);
        let printed = [run.exits(1).stdout.as_str(), &run.stderr].concat();
        for secret in key_lines().iter().chain(&neighbours).chain([&token(1)]) {
            assert!(!printed.contains(&secret[secret.len() - 12..]), "{format} shows {secret}:\n{printed}");
        }
    }
}

#[test]
fn placeholders_pass_and_a_test_key_is_only_counted() {
    let project = Project::new();
    project
        .write("README.md", format!("export GITHUB_TOKEN=ghp_{}\n", "x".repeat(36)))
        .write("tests/tls.key", private_key("\n"));
    let report = project.scan_secrets(&[]).exits(0).json();
    assert_eq!(report["omitted"]["low_confidence"], 1);
    assert_eq!(project.scan_secrets(&["--untrusted"]).exits(1).each("findings", "path"), ["tests/tls.key"]);
}

#[test]
fn a_gitleaks_file_adds_rules_and_allows_paths_unless_the_target_is_untrusted() {
    let (project, ours) = (Project::new(), format!("acme-{}", random(7, 16)));
    project
        .write(".gitleaks.toml", "[[rules]]\nid = 'acme'\nregex = 'acme-\\w{16}'\n[allowlist]\npaths = ['^old/']\n")
        .write("a.txt", format!("{ours}\n{ours} # gitleaks:allow\n"))
        .write("old/b.py", leak(1));
    let run = project.scan_secrets(&[]);
    assert_eq!(run.each("findings", "rule_id"), ["gitleaks.acme"]);
    assert_eq!(run.json()["omitted"]["suppressed"], 1);
    assert!(run.json()["notes"].to_string().contains(".gitleaks.toml") && !run.stdout.contains(&ours));
    assert_eq!(project.scan_secrets(&["--untrusted"]).each("findings", "path"), ["old/b.py"]);
}
