//! The same data in each syntax, and the limits that they share.

use super::{MAX_DEPTH, json, toml, xml, yaml};

#[test]
fn every_syntax_gives_the_same_tree() {
    let yaml = "server:\n  command: npx\n";
    let sources = [
        (r#"{"server": {"command": "npx",}} // A comment."#, json::parse as fn(_) -> _, r#""command": "npx""#),
        ("[server]\ncommand = 'npx'\n", toml::parse, "command = 'npx'"),
        ("<root><server><command>npx</command></server></root>", xml::parse, "<command>npx</command>"),
        (yaml, |text| yaml::parse(text, 0..text.len()), "command: npx"),
    ];
    for (text, parse, entry) in sources {
        let root = parse(text).unwrap().into_owned();
        let command = root.at("*/command")[0];
        assert_eq!((&*command.text, &text[command.entry_range()]), ("npx", entry));
    }
}

#[test]
fn yaml_has_documents_merges_and_nulls() {
    let text = "base: &base {a: 1, b: 2}\nown: {<<: *base, b: 3}\nomitted:\nhome: '~'\n---\nsecond: true\n";
    let [first, second] = &yaml::documents(text).unwrap()[..] else { panic!("there are two documents") };
    let own = first.get("own").unwrap();
    assert_eq!([own.text_of("a"), own.text_of("b"), second.text_of("second")], ["1", "3", "true"]);
    assert_eq!([first.get_text("omitted"), first.get_text("home")], [Some(""), Some("~")]);

    let broken = "a: 1\n---\n[";
    assert_eq!(yaml::parse(broken, 0..broken.len()).unwrap().text_of("a"), "1");
    assert!(yaml::documents(broken).is_err());
}

#[test]
fn deep_nesting_is_a_limit_and_no_syntax_error() {
    let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    assert!(json::parse(&nested(MAX_DEPTH)).is_ok() && yaml::documents(&nested(MAX_DEPTH)).is_ok());
    assert!(json::parse(&nested(MAX_DEPTH + 1)).unwrap_err().is_limit);
    assert!(yaml::documents(&nested(MAX_DEPTH + 1)).unwrap_err().is_limit);
    assert!(!json::parse_object(&nested(1)).unwrap_err().is_limit);
}
