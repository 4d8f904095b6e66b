//! Finds what a project is made of: its languages, and the signals that the skills list.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;

use anyhow::Result;

use crate::findings::{Profile, tally};
use crate::scan::Scanner;
use crate::skills::{Signals, Skills};

/// Each with its extensions.
const LANGUAGES: &[(&str, &str)] = &[
    ("Ada", "adb ads"),
    ("Assembly", "asm"),
    ("C", "c h"),
    ("C#", "cs cshtml razor"),
    ("C++", "cc cpp cxx hpp hh cu"),
    ("Clojure", "clj cljs cljc"),
    ("COBOL", "cob cbl"),
    ("Crystal", "cr"),
    ("Dart", "dart"),
    ("Elixir", "ex exs"),
    ("Elm", "elm"),
    ("Erlang", "erl"),
    ("F#", "fs fsx"),
    ("Fortran", "f90 f95 f03"),
    ("Go", "go"),
    ("Groovy", "groovy"),
    ("Haskell", "hs"),
    ("Java", "java jsp"),
    ("JavaScript", "js jsx mjs cjs vue svelte"),
    ("Julia", "jl"),
    ("Kotlin", "kt"),
    ("Lisp", "lisp el scm rkt"),
    ("Lua", "lua"),
    ("Nim", "nim"),
    ("Objective-C or MATLAB", "m mm"),
    ("OCaml", "ml"),
    ("Pascal", "pas"),
    ("Perl", "pl pm"),
    ("PHP", "php"),
    ("Python", "py ipynb"),
    ("R", "r"),
    ("Ruby", "rb erb"),
    ("Rust", "rs"),
    ("Scala", "scala"),
    ("Shell", "sh bash ps1 zsh bat"),
    ("Solidity", "sol"),
    ("SQL", "sql"),
    ("Swift", "swift"),
    ("Tcl", "tcl"),
    ("Terraform", "tf"),
    ("TypeScript", "ts tsx mts cts"),
    ("Visual Basic", "vb vbs"),
    ("Zig", "zig"),
];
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

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.signals.as_slice() {
            [] => formatter.write_str(&self.path),
            signals => write!(formatter, "{} ({})", self.path, signals.join(", ")),
        }
    }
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

/// One spelling for all of a language's names, such as `py` and `PYTHON`. One that is not known is in lower case.
pub fn language_named(name: &str) -> String {
    let name = name.trim().to_lowercase();
    let name = match name.as_str() {
        "golang" => "go",
        "csharp" => "c#",
        "objective-c" | "matlab" => "m",
        other => other,
    };
    let known = LANGUAGES.iter().map(|(known, _)| *known).find(|known| known.eq_ignore_ascii_case(name));
    known.or_else(|| language_of_extension(name)).unwrap_or(name).to_owned()
}

fn language(path: &str) -> Option<&'static str> {
    language_of_extension(path.rsplit_once('.')?.1)
}

fn language_of_extension(extension: &str) -> Option<&'static str> {
    let has = |extensions: &str| extensions.split(' ').any(|known| known.eq_ignore_ascii_case(extension));
    LANGUAGES.iter().find(|(_, extensions)| has(extensions)).map(|(name, _)| *name)
}

fn is_manifest(path: &str) -> bool {
    MANIFESTS.split(' ').any(|ending| path.ends_with(ending))
}

fn is_searched(path: &str) -> bool {
    language(path).is_some() || is_manifest(path)
}
