//! The host learns what an encoded or escaped secret decodes to, and nothing harmless with it.

use super::context::password;
use super::encoded::{base64, hex, percent};
use super::{MASKING, SCANNING, invent, learned, scan_with_unlisted};

/// Asserts that the host learns each of `secrets` and none of `harmless`, in both modes.
#[track_caller]
fn check(path: &str, text: &str, secrets: &[&str], harmless: &[&str]) {
    for context in [SCANNING, MASKING] {
        let learned = learned(&scan_with_unlisted(context, path, text), text);
        assert!(secrets.iter().all(|it| learned.contains(*it)), "{text} gave {learned:?}");
        assert!(!harmless.iter().any(|it| learned.contains(*it)), "{text} gave {learned:?}");
    }
}

#[test]
fn a_value_in_base64_or_hex_is_decoded() {
    let secret = password();
    for (path, template) in [
        ("a.yaml", "kind: Secret\ndata:\n  smtp: §\n"),
        (".npmrc", "//registry.internal/:_password=\"§\"\n"),
        ("a.ldif", "password: §\n"),
    ] {
        for encoded in [base64(&secret), base64(&format!("{secret}\n")), base64(&base64(&secret))] {
            check(path, &template.replace('§', &encoded), &[&secret], &[]);
        }
    }
    check("a.py", &format!("password = '{}'", hex(&secret)), &[&secret], &[]);
    let key = invent("<a32>");
    check("a.txt", &base64(&format!(r#"{{"k":"{key}","n":"dashboards","id":1}}"#)), &[&key], &["dashboards"]);
}

#[test]
fn a_login_gives_its_whole_and_its_secret_part() {
    let (secret, token) = (password(), invent("ghp_<a30><crc>"));
    for (path, template) in [
        ("a.http", "Authorization: Basic §"),
        ("config.json", r#"{"auths": {"registry": {"auth": "§"}}}"#),
        (".npmrc", "_auth=§"),
    ] {
        for (login, part, harmless) in [
            (format!("administrator:{secret}"), &secret, "administrator"),
            (format!("me@example.com:{secret}"), &secret, "me@example.com"),
            (format!("administrator:{token}"), &token, "administrator"),
            (format!("{secret}{secret}:x-oauth-basic"), &secret.repeat(2), "x-oauth-basic"),
        ] {
            check(path, &template.replace('§', &base64(&login)), &[&login, part], &[harmless]);
        }
    }
    check("a.http", &format!("Authorization: Basic {}", base64("username:password")), &[], &["password"]);
}

#[test]
fn a_block_gives_each_of_its_secrets_and_no_more() {
    let [first, second, secret] = ["ghp_<a30><crc>", "gho_<a30><crc>", "Kq7<a12>"].map(invent);
    let document = format!("first {first}\nsecond {second}\nurl: postgres://accounts:{secret}@db/app\n");
    for encoded in [base64(&document), hex(&document), percent(&document), base64(&hex(&document))] {
        for template in ["§", "kind: Secret\ndata:\n  settings: §\n"] {
            let harmless = [&document, document.trim(), "accounts"];
            check("a.yaml", &template.replace('§', &encoded), &[&first, &second, &secret], &harmless);
        }
    }
    let docker = format!(r#"{{"auths":{{"a":{{"auth":"{}"}}}}}}"#, base64(&format!("app:{secret}")));
    check("a.yaml", &format!("kind: Secret\ndata:\n  .dockerconfigjson: {}", base64(&docker)), &[&secret], &[&docker]);
    check("a.yaml", &format!("kind: Secret\ndata:\n  stage: {}", base64("production")), &[], &["production"]);
}

#[test]
fn escapes_are_undone() {
    for (path, template, written, plain) in [
        ("a.py", "url = 'postgres://app:§@db/app'", "%40%2F%C3%A9", "@/é"),
        ("a.txt", "https://app.internal/in?password=§&next=1", "+7%21", " 7!"),
        ("a.json", r#"{"password": "§"}"#, r#"\"7\/\u0026"#, "\"7/&"),
        ("a.json", r#"{"password": "§"}"#, r"7\ud83c\udf37", "7🌷"),
        ("a.py", "password = '§'", r"\\7\x41\101", r"\7AA"),
        ("a.rs", "let password = \"§\";", r"7\u{e9}", "7é"),
        ("a.xml", "<password>§</password>", "&amp;7&#33;&#x3c;", "&7!<"),
        ("compose.yml", "DB_PASSWORD: §", "$$7", "$7"),
        (".pgpass", "db:6432:*:app:§", r"\:7", ":7"),
        ("a.sql", "CREATE USER app IDENTIFIED BY '§';", "''7", "'7"),
        ("a.js", "password = '§';", "' + '7", "7"),
    ] {
        let [head, tail] = ["Kq7<a9>", "<a6>"].map(invent);
        check(path, &template.replace('§', &format!("{head}{written}{tail}")), &[&format!("{head}{plain}{tail}")], &[]);
    }
}

#[test]
fn a_value_that_holds_a_token_is_learned_whole() {
    let value = invent("Kq7<a8>-ghp_<a30><crc>");
    check("a.py", &format!("password = '{value}'"), &[&value], &[]);
}
