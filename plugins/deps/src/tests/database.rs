//! Where advisories are found, and what is said of a database that is missing, old or corrupt.

use std::io::Write;

use agentsec_sdk::{File, Plugin, Setup, testing};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use serde_json::{Value, json};

use super::{LOCK, add, advisory, check, kind, start};
use crate::Deps;

const NPM_LOCK: &str = "owl@^1:\n  version \"1.0.0\"\n";

fn plain(id: &str) -> String {
    advisory(id, json!({}), json!({})).to_string()
}

fn for_npm(id: &str, modified: &str) -> String {
    advisory(id, json!({"modified": modified}), json!({"package": {"ecosystem": "npm", "name": "owl"}})).to_string()
}

/// Its entries are `0.json`, `1.json` and so on.
fn zip(method: CompressionMethod, contents: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (number, content) in contents.into_iter().enumerate() {
        let name = format!("{number}.json");
        let (mut entry, config) = archive.new_file(name.as_str()).compression_method(method).start().unwrap();
        let sink: Box<dyn Write> = match method {
            CompressionMethod::DEFLATE => Box::new(DeflateEncoder::new(&mut entry, Compression::fast())),
            _ => Box::new(&mut entry),
        };
        let mut writer = config.wrap(sink);
        writer.write_all(content.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn notes(config: Value, context: Value) -> Vec<String> {
    start(config, context).unwrap().1.properties.iter().map(|(kind, text)| format!("{kind}: {text}")).collect()
}

#[test]
fn no_database_is_a_note_unless_the_plugin_was_named() {
    let plan = Deps::prepare(&Setup::default()).unwrap();
    assert!(plan.files.is_empty() && plan.properties[0].1.starts_with("dependencies were not checked"));
    let error = Deps::prepare(&Setup::new("{}", r#"{"named": true}"#).unwrap()).unwrap_err().to_string();
    assert!(error.contains("`--osv-db`") && error.contains("`agentsec db update`"), "{error}");
}

#[test]
fn advisories_are_read_from_files_and_zips_at_any_depth() {
    add("osv-scanner/PyPI/all.zip", zip(CompressionMethod::DEFLATE, [plain("A-1"), plain("A-2")]));
    add("all.zip", zip(CompressionMethod::STORE, [plain("A-2"), plain("A-3")]));
    add("own/deep/A-4.json", format!("\u{feff}{}", plain("A-4")));
    add("index/modules.json", r#"[{"id": "A-1"}]"#);
    add("index/db.json", r#"{"modified": "2030-01-01T00:00:00Z"}"#);
    add("npm/all.zip", "not read");
    add("Debian/all.zip", "not read");
    check(LOCK, "owl==1", &["A-1", "A-2", "A-3", "A-4"]);
    let withdrawn = json!({"modified": "2024-04-01T00:00:00Z", "withdrawn": "2024-04-01T00:00:00Z"});
    add("A-1.json", advisory("A-1", withdrawn, json!({})).to_string());
    check(LOCK, "owl==1", &["A-2", "A-3", "A-4"]);
}

#[test]
fn a_zip64_of_many_windows_is_read_to_its_end() {
    let filler = std::iter::repeat_n("[]".to_owned(), usize::from(u16::MAX));
    add("PyPI/all.zip", zip(CompressionMethod::STORE, filler.chain([plain("A-1")])));
    check(LOCK, "owl==1", &["A-1"]);
}

#[test]
fn a_database_without_advisories_is_an_error() {
    check(LOCK, "owl==1", &["error: the advisory database holds no advisory"]);
    add("PyPI/all.zip", zip(CompressionMethod::STORE, ["{}".to_owned()]));
    check(LOCK, "owl==1", &["run `agentsec db update`"]);
}

#[test]
fn an_ecosystem_without_advisories_is_a_gap() {
    add("PyPI/all.zip", zip(CompressionMethod::STORE, [plain("A-1")]));
    check("yarn.lock", NPM_LOCK, &["gap: the advisory database has nothing for npm"]);
    check("yarn.lock", "", &[]);
    let (deps, _) = start(json!({}), json!({"named": true})).unwrap();
    assert_eq!(kind(&deps.scan_file(&File::new("yarn.lock", NPM_LOCK)).unwrap().gaps[0]), "lost");
}

#[test]
fn corruption_is_never_silent() {
    let odd_range = advisory("A-3", json!({}), json!({"ranges": "all"})).to_string();
    let mut bytes = zip(CompressionMethod::STORE, [plain("A-1"), plain("A-2"), odd_range]);
    let letter = bytes.windows(5).position(|word| word == b"Hoots").unwrap();
    bytes[letter] = b'B';
    add("PyPI/all.zip", bytes.clone());
    add("cut.json", &plain("A-4")[..30]);
    add("nameless.json", r#"{"affected": []}"#);
    let checksum = "gap: the advisory `0.json` in `PyPI/all.zip` cannot be read: its checksum is wrong";
    let lost = ["lost: the advisory \"A-3\" in `PyPI/all.zip`", "lost: the corrupt advisory `0.json`"];
    check(LOCK, "owl==1", &["A-2", checksum, "`cut.json`", "`nameless.json`", lost[0], lost[1]]);
    add("PyPI/all.zip", &bytes[..bytes.len() / 2]);
    check(LOCK, "owl==1", &["error: `PyPI/all.zip` in the advisory database is not a valid zip"]);
}

#[test]
fn a_zip_that_is_replaced_during_a_scan_is_an_error() {
    add("all.zip", zip(CompressionMethod::STORE, [plain("A-1")]));
    let (deps, _) = start(json!({}), json!({})).unwrap();
    add("all.zip", zip(CompressionMethod::STORE, [plain("A-2")]));
    assert!(deps.scan_file(&File::new(LOCK, "owl==1")).unwrap_err().to_string().contains("changed during the scan"));
}

#[test]
fn a_lock_file_that_only_history_has_is_checked() {
    add("npm/all.zip", zip(CompressionMethod::DEFLATE, [for_npm("A-1", "")]));
    testing::add_file(LOCK, "");
    let (deps, _) = start(json!({}), json!({})).unwrap();
    assert_eq!(deps.scan_file(&File::new("yarn.lock", NPM_LOCK)).unwrap().findings[0].rule_id, "A-1");
}

#[test]
fn the_date_is_noted_and_age_is_warned_of() {
    let march = |day: u64| json!({"now": 1_709_251_200 + (day - 1) * 86_400});
    add("A-1.json", plain("A-1"));
    let note = "note: the advisory database is from 2024-03-01";
    assert_eq!(notes(json!({}), march(31)), [note]);
    let warning = "warning: the advisory database is 31 days old for PyPI; run `agentsec db update`";
    assert_eq!(notes(json!({}), march(32)), [note, warning]);
    assert_eq!(notes(json!({"max_age_days": 31}), march(32)), [note]);
    assert!(start(json!({"max_age": 31}), json!({})).is_err());

    add("A-2.json", for_npm("A-2", "2024-03-09T00:00:00Z"));
    add("A-3.json", for_npm("A-3", "yesterday, at noon"));
    assert_eq!(
        notes(json!({}), json!({})),
        ["note: the advisory database is from 2024-03-09 (npm), 2024-03-01 (PyPI)"]
    );
    add("Go/all.zip", vec![0; 3 << 20]);
    assert_eq!(notes(json!({}), json!({})), ["note: there is no lock file, so the advisory database was not read"]);
}

#[test]
fn a_corrupt_advisory_is_lost_work_unless_it_is_about_other_packages() {
    add("A-1.json", advisory("A-1", json!({"modified": 1}), json!({})).to_string());
    add("A-2.json", for_npm("A-2", ""));
    let noted = "gap: the advisory `A-1.json`";
    check(LOCK, "owl==1", &[noted, "lost: the advisory \"A-1\""]);
    check(LOCK, "lark==1", &[noted]);
    add("PyPI/all.zip", zip(CompressionMethod::STORE, ["{".to_owned()]));
    check(LOCK, "lark==1", &["gap: the advisory `0.json`", noted, "lost: the corrupt advisory `0.json`"]);
    check("yarn.lock", NPM_LOCK, &["A-2", "gap: the advisory `0.json`", noted]);
}
