//! Finds what a project is made of: its languages, and the signals that the skills list.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;

use crate::findings::{Profile, tally};
use crate::navigation::language;
use crate::scan::Scanner;
use crate::skills::{Signals, Skills};

/// The endings of the names of files that list a project's packages.
const MANIFESTS: &str = "package.json requirements.txt pyproject.toml Pipfile go.mod pom.xml build.gradle \
                         build.gradle.kts Gemfile composer.json Cargo.toml .csproj mix.exs";

/// A file that is code, or has a signal.
pub struct Subject {
    pub path: String,
    pub bytes: u64,
    pub language: Option<&'static str>,
    pub signals: Vec<String>,
}

/// Among the files that the user wants checked, in order.
pub async fn subjects(scanner: &Scanner, skills: &Skills) -> Result<Vec<Subject>> {
    let names: BTreeSet<_> = skills.cards().iter().flat_map(|card| card.signals.clone()).collect();
    let names = Vec::from_iter(names);
    let signals = Arc::new(Signals::new(&names)?);
    let paths = scanner.chosen_files().map(|(path, _)| path);
    let wanted =
        paths.filter(|path| is_searched(path) || !signals.in_path(path).is_empty()).map(str::to_owned).collect();
    let test = move |path: &str, text: &str| {
        let in_text = if is_searched(path) { signals.in_text(text, is_manifest(path)) } else { Vec::new() };
        [signals.in_path(path), in_text].concat()
    };
    let found: HashMap<_, _> = scanner.classify(wanted, test).await?.into_iter().collect();
    let subject = |(path, bytes): (&str, u64)| {
        let signals = found.get(path)?.iter().map(|&index| names[index].clone()).collect();
        Some(Subject { path: path.to_owned(), bytes, language: language(path), signals })
    };
    Ok(scanner
        .chosen_files()
        .filter_map(subject)
        .filter(|it| it.language.is_some() || !it.signals.is_empty())
        .collect())
}

pub fn profile(subjects: &[Subject]) -> Profile {
    Profile {
        languages: tally(subjects.iter().filter_map(|subject| subject.language.map(str::to_owned))),
        signals: tally(subjects.iter().flat_map(|subject| subject.signals.clone())),
    }
}

/// For a prompt. It has no counts, so that one new file does not outdate every cached result.
pub fn describe(Profile { languages, signals }: &Profile) -> String {
    let names = |counts: &BTreeMap<String, u64>| counts.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
    format!("The project's languages: {}\nIts signals: {}\n", names(languages), names(signals))
}

fn is_manifest(path: &str) -> bool {
    MANIFESTS.split(' ').any(|ending| path.ends_with(ending))
}

fn is_searched(path: &str) -> bool {
    language(path).is_some() || is_manifest(path)
}
