//! Checks the workflows and actions of a folder natively, which spares a component's build.

use std::fs;
use std::path::{Path, PathBuf};

use agentsec_formats::value::line_of;
use agentsec_sdk::{Context, File, Result, Setup, Span, files, testing};

fn main() -> Result<()> {
    let root = PathBuf::from(std::env::args().nth(1).context("usage: sweep-actions FOLDER")?);
    add_folder(&root, &root)?;
    let (rules, outcome) = (agentsec_actions::rules(), agentsec_actions::link(&Setup::default(), files::glob("**")?));
    let place = |span: &Span| {
        format!("{}:{}", span.path, line_of(&files::read_text(&span.path).unwrap_or_default(), span.start as usize))
    };
    for finding in &outcome.findings {
        let rule = rules.iter().find(|rule| rule.id == finding.rule_id).context("a rule was not declared")?;
        let usual = format!("{:?}", rule.severity).rsplit(':').next().unwrap_or_default().to_lowercase();
        let severity = finding.properties.first().map_or(&usual, |(_, severity)| severity);
        let trace: Vec<_> = finding.trace.iter().map(|step| place(&step.span)).collect();
        println!("{}\t{}\t{severity}\t{}", place(&finding.span), rule.id, trace.join(" > "));
    }
    outcome.gaps.iter().for_each(|gap| eprintln!("gap: {:?}: {}", gap.path, gap.reason));
    Ok(())
}

fn add_folder(root: &Path, folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path().strip_prefix(root)?.to_string_lossy().replace('\\', "/");
        if entry.file_type()?.is_dir() {
            add_folder(root, &entry.path())?;
        } else if agentsec_actions::facts(&File::new(&path, "")).is_some() {
            testing::add_file(&path, fs::read(entry.path())?);
        }
    }
    Ok(())
}
