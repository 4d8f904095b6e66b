//! Embeds every card in `skills/`, so that adding one takes no code.

use std::fs;
use std::path::Path;

pub fn list(out: &Path) -> super::Result<()> {
    println!("cargo::rerun-if-changed=skills");
    let mut cards = Vec::new();
    for entry in fs::read_dir("skills")? {
        let name = entry?.file_name().display().to_string();
        if name.ends_with(".md") {
            cards.push(format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/skills/", {name:?}))"#));
        }
    }
    cards.sort();
    Ok(fs::write(out.join("cards.rs"), format!("&[{}]", cards.join(", ")))?)
}
