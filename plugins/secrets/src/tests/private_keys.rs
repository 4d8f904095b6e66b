//! Private keys, in each armour and in each way that code holds them.

use agentsec_sdk::Confidence::{High, Low, Medium};

use super::{MASKING, SCANNING, check, invent, quote, scan};

const DER: &str = "MIIE<b60>\n<b64>\n<b64>\n<b10>==";

fn armour(label: &str, body: &str) -> String {
    format!("-----BEGIN {label}-----\n{body}\n-----END {label}-----")
}

#[test]
fn each_armour_is_found() {
    for (label, headers, template) in [
        ("PRIVATE KEY", "", "MC4CAQAw<b56>"),
        ("RSA PRIVATE KEY", "", DER),
        ("EC PRIVATE KEY", "", "MHcCAQEE<b56>\n<b64>\n<b34>=="),
        ("ENCRYPTED PRIVATE KEY", "", DER),
        ("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,<h32>\n\n", "<b64>\n<b64>"),
        ("OPENSSH PRIVATE KEY", "", "b3BlbnNzaC1rZXktdjEAAAAA<b46>\n<b70>\n<b7>="),
        ("PGP PRIVATE KEY BLOCK", "Comment: <h40>\n\n", "lQ<b62>\n<b64>\n<b8>\n=<b4>"),
    ] {
        let body = invent(template);
        let key = armour(label, &(invent(headers) + &body));
        check(SCANNING, &key, &[("private-key", High, &body)]);
        assert_eq!(quote(&key, &scan(SCANNING, "key", &key)[0].span), key);
    }
}

#[test]
fn a_key_is_found_however_its_lines_are_joined() {
    let body = invent(DER);
    for joint in ["\r\n", r"\n", r"\r\n", r"\\n", " ", "", "\n      ", "\\n\" +\n    \"", "',\n  '", "\n# "] {
        let key = armour("RSA PRIVATE KEY", &body).replace('\n', joint);
        check(SCANNING, &format!("key = \"{key}\";"), &[("private-key", High, &body.replace('\n', joint))]);
    }
    let escaped = invent(r"MIIE<b20>\/<b20>\/<b20>");
    check(SCANNING, &armour("PRIVATE KEY", &escaped), &[("private-key", High, &escaped)]);
}

#[test]
fn a_putty_key_is_found_by_its_private_lines() {
    for (encryption, template) in [("none", "AAAAI<b43>"), ("aes256-cbc", "<b64>\n<b64>\n<b22>==")] {
        let private = invent(template);
        let public = invent("Comment: é\nPublic-Lines: 2\nAAAAC3<b58>\n<b4>");
        let (lines, mac) = (private.lines().count(), invent("<h64>"));
        let key = format!(
            "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: {encryption}\n{public}\n\
             Private-Lines: {lines}\n{private}\nPrivate-MAC: {mac}"
        );
        for joint in ["\n", "\r\n", r"\n", "\n    "] {
            let key = key.replace('\n', joint);
            check(SCANNING, &key, &[("private-key", High, &private.replace('\n', joint))]);
            let finding = &scan(SCANNING, "id.ppk", &key)[0];
            assert_eq!(quote(&key, &finding.span), key);
            assert_eq!(finding.message.contains("encrypted"), encryption != "none");
        }
        check(SCANNING, &key.replace(&private, "..."), &[]);
    }
}

#[test]
fn an_ssh2_key_is_found_and_its_public_half_is_not() {
    let body = invent("P2/56w<b64>\n<b70>\n<b11>=");
    let key = |label| format!("---- BEGIN SSH2 {label} ----\nComment: \"rsa\"\n{body}\n---- END SSH2 {label} ----\n");
    check(SCANNING, &key("ENCRYPTED PRIVATE KEY"), &[("private-key", High, &body)]);
    check(SCANNING, &key("PUBLIC KEY"), &[]);
}

#[test]
fn a_damaged_key_is_less_sure() {
    let body = invent(DER);
    let cut = armour("PRIVATE KEY", &body).replace("-----END PRIVATE KEY-----", "\nThat was the key.");
    check(SCANNING, &cut, &[("private-key", Medium, &body)]);
    let noise = invent("zz<b62>\n<b64>");
    check(SCANNING, &armour("PRIVATE KEY", &noise), &[("private-key", Medium, &noise)]);
}

#[test]
fn armour_with_no_private_key_is_not_a_finding() {
    for text in [
        armour("PUBLIC KEY", &invent(DER)),
        armour("CERTIFICATE", &invent(DER)),
        armour("PRIVATE KEY", "paste the key here, \\é"),
        armour("PRIVATE KEY", &"X".repeat(64)),
        armour("RSA PRIVATE KEY", &invent("MIIE<b36>...")),
        armour("PRIVATE KEY", "' + key + '"),
    ] {
        check(SCANNING, &text, &[]);
    }
}

#[test]
fn the_masker_takes_a_fragment_too() {
    let fragment = invent("MIIE<b36>");
    check(MASKING, &armour("PRIVATE KEY", &fragment), &[("private-key", High, &fragment)]);
}

#[test]
fn a_key_among_tests_is_downgraded_unless_the_target_is_untrusted() {
    let key = armour("PRIVATE KEY", &invent(DER));
    assert_eq!(scan(SCANNING, "tests/tls.key", &key)[0].confidence, Low);
    assert_eq!(scan(r#"{"untrusted": true}"#, "tests/tls.key", &key)[0].confidence, High);
}
