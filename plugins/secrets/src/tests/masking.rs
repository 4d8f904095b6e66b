//! The masker hides all that a scan could report, and no text stops it.

use agentsec_sdk::{File, Outcome, Plugin, Setup, testing};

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
    assert_eq!((scanned.findings.len(), scanned.gaps.len()), (10_000, 1));
    let masked = outcome(MASKING, ".env", &text);
    assert!(masked.gaps.is_empty() && masked.findings.len() <= 10_000);
    assert_eq!(masked.findings.iter().map(|finding| finding.secrets.len()).sum::<usize>(), 10_001);
}

#[test]
fn repeated_keywords_leave_no_gap() {
    for unit in ["password=", "password=\"", "key", "curl -x ", "://a:", "%2525", "$1$", "<pass>", "QUFB"] {
        assert_eq!(outcome(MASKING, "message.txt", &unit.repeat(20_000)).gaps, [], "{unit}");
    }
}
