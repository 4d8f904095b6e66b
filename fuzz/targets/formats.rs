//! The positioned tree of JSON, TOML, XML, YAML, dotenv and front matter; the shell parser; and the escapes.

#![no_main]

use agentsec_formats::decode;
use agentsec_formats::shell::Script;
use agentsec_formats::value::{dotenv, front_matter, json, toml, xml, yaml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let trees = [
        json::parse(text),
        toml::parse(text),
        xml::parse(text),
        yaml::parse(text, 0..text.len()),
        front_matter::parse(text, &["name", "description"]),
        Ok(dotenv::parse(text)),
    ];
    for tree in trees {
        match tree {
            Ok(tree) => tree.descendants().for_each(|node| assert!(text.get(node.entry_range()).is_some(), "{node:?}")),
            Err(error) => drop(error.describe(text)),
        }
    }
    for command in Script::parse(text).commands() {
        let _ = (command.arguments(), command.inline_code());
    }
    for rest in text.match_indices(['\\', '&']).map(|(at, _)| &text[at..]) {
        for (_, length) in [decode::unicode_escape(rest), decode::entity(rest)].into_iter().flatten() {
            assert!(rest.is_char_boundary(length), "{rest:?}");
        }
    }
});
