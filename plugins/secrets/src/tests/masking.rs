//! The masker hides all that a scan could report, and no text stops it.

use agentsec_sdk::{File, Gap, Outcome, Plugin, Setup, testing};

use super::context::{SAMPLES, password};
use super::{MASKING, SCANNING, UNTRUSTED, found, invent};
use crate::Secrets;

fn outcome(context: &str, path: &str, text: &str) -> Outcome {
    let (plugin, _) = testing::start::<Secrets>(&Setup::new("{}", context).unwrap()).unwrap();
    plugin.scan_file(&File::new(path, text)).unwrap()
}

fn hidden(outcome: &Outcome, text: &str) -> Vec<bool> {
    let mut hidden = vec![false; text.len()];
    for span in outcome.findings.iter().flat_map(|finding| &finding.secrets) {
        let range = span.start as usize..span.end as usize;
        assert!(text.get(range.clone()).is_some(), "{range:?} is not a range of {text:?}");
        hidden[range].fill(true);
    }
    hidden
}

#[test]
fn a_quoted_line_is_masked_in_loose_text_too() {
    let secret = password();
    let by_syntax = SAMPLES.iter().filter(|(rule, ..)| *rule != "credential-file").map(|(.., template)| *template);
    for template in by_syntax.chain(["db:5432:app:app:§", "machine a.internal login app password §"]) {
        let text = template.replace('§', &secret);
        assert!(found(MASKING, "message.txt", &text).iter().any(|(_, it)| *it == secret), "{text}");
    }
}

#[test]
fn a_secret_beside_a_placeholder_or_a_token_is_masked() {
    for value in [invent("<h24>EXAMPLE"), invent("${PREFIX}<h24>"), invent("Kq7<a8>ghp_<a36>")] {
        let text = format!("password = '{value}'");
        assert!(found(MASKING, "a.py", &text).iter().any(|(_, secret)| *secret == value), "{text}");
    }
}

#[test]
fn spliced_samples_are_masked_wherever_they_are_reported() {
    let mut random = fastrand::Rng::with_seed(1);
    let (plugins, secret) = ([UNTRUSTED, MASKING].map(|it| Setup::new("{}", it).unwrap()), password());
    let [scanner, masker] = plugins.map(|setup| testing::start::<Secrets>(&setup).unwrap().0);
    let token = invent("ghp_<a30><crc>");
    for _ in 0..5_000 {
        let (_, path, template) = random.choice(SAMPLES).unwrap();
        let mut text = template.replace('§', &secret);
        for _ in 0..3 {
            let other = random.choice(SAMPLES).unwrap().2;
            let piece =
                random.choice([other, &token, "é", "語", "\u{a0}", "\\", "\"", "'", "\n", "%C3", "%41", "${", ":"]);
            text.insert_str(text.floor_char_boundary(random.usize(..=text.len())), piece.unwrap());
        }
        text.truncate(text.floor_char_boundary(random.usize(..text.len() * 3)));
        let [reported, masked] =
            [&scanner, &masker].map(|it| hidden(&it.scan_file(&File::new(path, &text)).unwrap(), &text));
        assert!(
            reported.iter().zip(masked).all(|(is_reported, is_masked)| !is_reported || is_masked),
            "{path}: {text}"
        );
    }
}

#[test]
fn too_many_secrets_are_a_gap_in_a_scan_and_are_all_masked() {
    let text = format!("password={}\n", password()).repeat(10_001);
    let scanned = outcome(SCANNING, ".env", &text);
    assert_eq!(scanned.findings.len(), 10_000);
    assert_eq!(scanned.gaps, [Gap::limit("only the most certain 10000 of its 10001 secrets are reported")]);
    assert_eq!(hidden(&scanned, &text).last_chunk(), Some(&[true, false]));
    let masked = outcome(MASKING, ".env", &text);
    assert!(masked.gaps.is_empty() && masked.findings.len() <= 10_000);
    assert_eq!(masked.findings.iter().map(|finding| finding.secrets.len()).sum::<usize>(), 10_001);
}

#[test]
fn only_a_large_nest_of_encodings_is_a_gap() {
    let nest = |size| format!("?to=%252520&data={}", super::encoded::base64(&"Some plain words. ".repeat(size)));
    assert_eq!(outcome(SCANNING, "a.txt", &nest(1_000)).gaps, []);
    let gap = Gap::limit("it holds more encoded text than can be searched");
    assert_eq!(outcome(SCANNING, "a.txt", &nest(20_000)).gaps, [gap]);
}

#[test]
fn a_secret_is_masked_to_its_end() {
    // What stands between `«` and `»` is secret.
    for (path, template) in [
        ("a.txt", "«gsk_<a200>» and more"),
        ("a.txt", "«AIza<u35>-<u20>» and more"),
        ("a.json", r#"["«whsec_<a40>\/<a9>\u002B<a9>»", 1]"#),
        ("a.http", "Authorization: Bearer «<a6000>»\nAccept: all"),
        (".env", "API_KEY=«<a5000>==»\nDEBUG=1"),
        ("a.js", "password = '«Kq7<a9>»' +\n  '«<a9>»' + \"«<a4>»\" + '&user=app';"),
        ("a.php", "$password = '«Kq7<a9>»' . '«<a9>»';"),
        ("a.py", "POOL = [('«sk-proj-<a50>»'\n  '«<a50>»'), 'other']"),
        ("a.sql", "CREATE USER app IDENTIFIED BY '«Kq7<a9>»''«<a9>»';"),
        ("a.sh", "PASSWORD='«Kq7<a9>»'\\''«<a9>»' run"),
        ("a.sh", "deploy --password '«Kq7<a9>»' 'production'"),
        ("a.yaml", "api_key: >-\n  «Kq7<a29>\n  <a30>»\nnext: 1"),
        ("a.yaml", "run: |\n  PGPASSWORD=«Kq7<a9>» psql\n  echo done"),
        ("a.yaml", "password: «Kq7<a9> <a5> <a5>» # the old one"),
        ("a.ini", "password = «Kq7<a9> <a5>»\nuser = app"),
    ] {
        let marked = invent(template);
        let text = marked.replace(['«', '»'], "");
        let pieces = marked.split(['«', '»']).enumerate();
        let expected: Vec<_> = pieces.flat_map(|(at, piece)| vec![at % 2 == 1; piece.len()]).collect();
        assert!(hidden(&outcome(MASKING, path, &text), &text) == expected, "{path}: {template}");
    }
}

#[test]
fn repeated_keywords_leave_no_gap() {
    for unit in
        ["password=", "password=\"", "key", "curl -x ", "://a:", "%2525", "$1$", "<pass>", "QUFB", "sk-a-", "glx_"]
    {
        assert_eq!(outcome(MASKING, "message.txt", &unit.repeat(20_000)).gaps, [], "{unit}");
    }
}
