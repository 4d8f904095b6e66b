//! Classifies a file by its path: its syntax, and whether it is documentation, a translation or a lock file.

use agentsec_sdk::File;

use super::cursor::Cursor;
use super::words::in_list;

const CODE: &str = "astro bicep c cc cjs clj cljs coffee cpp cs cshtml cts cue cxx dart elm erl ex exs fs go gradle \
    groovy h hcl hpp hs ino ipynb java jl js json json5 jsonc jsonnet jsx kt kts libsonnet lua m map mjs ml mm mts nim \
    nix php pl pm pp proto ps1 psm1 py pyi r rake rb rego rs scala sol sql svelte swift tf tfstate tfvars ts tsx vb \
    vbs vue zig css less sass scss graphql gql";
const CONFIGURATION: &str = "bash bat cf cfg cmd cnf conf credentials dockerfile env fish ini ksh mk nmconnection ovpn \
    prefs properties props rc secrets service sh toml yaml yml zsh";
const DOCUMENTS: &str = "adoc asciidoc markdown md mdx pod rdoc rst";
/// Suffixes added to another file's name, as in `config.yml.example`.
const COPIES: &str = "bak dist erb example in j2 old orig sample template tmpl tpl";

/// The kind of syntax, which decides what an unquoted value means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// An expression.
    Code,
    /// A string.
    Configuration,
    /// Either, or prose.
    Unknown,
}

impl Dialect {
    pub fn of(file: &File) -> Self {
        let name = file.name().to_ascii_lowercase();
        let name = name.rsplit_once('.').filter(|(_, last)| in_list(COPIES, last)).map_or(&*name, |(rest, _)| rest);
        match name.trim_start_matches('.').rsplit_once('.') {
            Some((_, extension)) if in_list(CODE, extension) => Self::Code,
            Some((_, extension)) if in_list(CONFIGURATION, extension) => Self::Configuration,
            Some((stem, _)) if stem.starts_with("env") && name.starts_with('.') || stem == "dockerfile" => {
                Self::Configuration
            }
            Some(_) => Self::Unknown,
            None if in_list("gemfile jenkinsfile podfile rakefile vagrantfile", name) => Self::Code,
            None if in_list("changelog changes news readme", name) || name.is_empty() => Self::Unknown,
            None => match file.text.strip_prefix("#!").and_then(|rest| rest.lines().next()) {
                Some(interpreter) if !interpreter.contains("sh") => Self::Code,
                _ => Self::Configuration,
            },
        }
    }
}

/// Whether it is documentation, a template, or a kind of test that the SDK does not recognise.
pub fn is_docs_or_test(file: &File) -> bool {
    const FOLDERS: &str = "__snapshots__ cypress demo demos doc docs documentation mock mocks testing testsuite";
    const MARKERS: &str = "example examples sample template fixture fixtures mock stories snap test tests testing";
    let name = file.name();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    folders(file).any(|folder| in_list(FOLDERS, folder) || folder.ends_with(".Tests") || folder.ends_with("-tests"))
        || in_list(DOCUMENTS, extension)
        || extension == "dist"
        || in_list("changelog readme", stem)
        || name.split(['.', '-', '_']).any(|part| in_list(MARKERS, part))
        || ["Test", "Tests", "IT", "Spec"].iter().any(|suffix| stem.ends_with(suffix) && in_list(CODE, extension))
}

pub fn is_document(file: &File) -> bool {
    file.name().rsplit_once('.').is_some_and(|(_, extension)| in_list(DOCUMENTS, extension))
}

/// Where a Rust file's test module starts. By convention it runs to the end of the file.
pub fn inline_tests(file: &File) -> Option<usize> {
    const ATTRIBUTE: &str = "#[cfg(test)]";
    let opens_module = |&at: &usize| {
        let mut cursor = Cursor::new(file.text, at + ATTRIBUTE.len());
        cursor.whitespace();
        cursor.eat("mod ") && !cursor.word().is_empty() && cursor.eat(" {")
    };
    file.path.ends_with(".rs").then(|| file.text.match_indices(ATTRIBUTE).map(|(at, _)| at).find(opens_module))?
}

/// Whether it holds translated UI strings.
pub fn is_translation(file: &File) -> bool {
    let extension = file.name().rsplit('.').next().unwrap_or_default();
    folders(file).any(|folder| in_list("i18n l10n lang langs languages locale locales messages translations", folder))
        || in_list("arb ftl po pot resx strings xlf xliff", extension)
        || (extension == "properties" && file.name().to_ascii_lowercase().starts_with("messages"))
}

/// Whether its names are packages, and its values their versions and hashes.
pub fn is_lock_file(file: &File) -> bool {
    [".lock", "-lock.json", "-lock.yaml", ".lock.json", ".sum", "shrinkwrap.json"]
        .iter()
        .any(|suffix| file.path.ends_with(suffix))
}

fn folders<'a>(file: &File<'a>) -> impl Iterator<Item = &'a str> {
    file.path.split('/').rev().skip(1)
}
