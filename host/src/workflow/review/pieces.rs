//! Cuts the files to review into pieces, so that the risky part of a long file need not wait for the rest.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;

use crate::navigation::{Code, is_minified};
use crate::scan::Scanner;
use crate::skills::Card;
use crate::workflow::profile::Subject;

const PIECE_BYTES: usize = 10_000;
const TEMPLATES: &str = "**/{templates,views}/**/*.{html,ejs,hbs,pug,njk,twig,jinja,jinja2,j2,tmpl,gohtml,ftl,vm}";
const API_SPECS: &str = "**/{*openapi*.{yaml,yml,json},*swagger*.{yaml,yml,json},*.proto,*.graphql,*.graphqls}";
const DEPLOYMENTS: &str = "**/{Dockerfile*,Containerfile,*compose*.{yaml,yml},nginx*.conf,Caddyfile,serverless.{yaml,yml},\
                           *ingress*.{yaml,yml},web.xml,application.{properties,yaml,yml},appsettings.json}";

/// Some lines of a file, masked.
pub struct Piece {
    pub path: String,
    pub lines: RangeInclusive<u32>,
    pub text: String,
    pub is_whole: bool,
    pub role: Role,
    /// Those of its file.
    pub signals: Arc<[String]>,
    /// It is a test, an example, or vendored or generated code.
    pub is_non_production: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Code,
    Template,
    ApiSpec,
    Deployment,
    /// Any other file with a skill's signal.
    Marked,
}

/// In the order of paths and lines. A file that is no code counts only for the signals of `cards`.
pub async fn cut(scanner: &Scanner, code: &Code, subjects: &[Subject], cards: &[&Card]) -> Result<Vec<Piece>> {
    let is_marked =
        |subject: &Subject| cards.iter().any(|card| subject.signals.iter().any(|it| card.signals.contains(it)));
    let mut roles = HashMap::new();
    for subject in subjects.iter().filter(|it| it.language.is_some() || is_marked(it)) {
        roles.insert(subject.path.clone(), if subject.language.is_some() { Role::Code } else { Role::Marked });
    }
    if roles.is_empty() {
        return Ok(Vec::new());
    }
    for (glob, role) in [(TEMPLATES, Role::Template), (API_SPECS, Role::ApiSpec), (DEPLOYMENTS, Role::Deployment)] {
        scanner.glob(glob)?.into_iter().for_each(|path| _ = roles.entry(path).or_insert(role));
    }
    let others = roles.iter().filter(|(_, role)| **role != Role::Code).map(|(path, _)| path.clone());
    let others = scanner.read_all_masked(others.collect()).await?;
    let signals: HashMap<_, _> = subjects.iter().map(|it| (it.path.as_str(), &it.signals)).collect();

    let mut pieces = Vec::<Piece>::new();
    for (path, _) in scanner.chosen_files() {
        let Some((&role, text)) = roles.get(path).zip(code.text(path).or(others.get(path))) else { continue };
        let (signals, first) = (signals.get(path).map_or_else(Arc::<[_]>::default, |it| it[..].into()), pieces.len());
        let is_non_production = code.is_non_production(path);
        // A model is shown only the start of a long line, so to give it such a file would only pretend to review it.
        for section in if is_minified(text) { Vec::new() } else { code.sections(path, text) } {
            match pieces[first..].last_mut().filter(|last| last.text.len() + section.text.len() <= PIECE_BYTES) {
                Some(last) => {
                    last.lines = *last.lines.start()..=*section.lines.end();
                    last.text += section.text;
                }
                None => {
                    let (path, lines, text, signals) =
                        (path.to_owned(), section.lines, section.text.to_owned(), signals.clone());
                    pieces.push(Piece { path, lines, text, is_whole: false, role, signals, is_non_production });
                }
            }
        }
        if let [only] = &mut pieces[first..] {
            only.is_whole = true;
        }
    }
    pieces.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(pieces)
}

/// Finds the piece that holds a line.
pub fn position(pieces: &[Piece], path: &str, line: u32) -> Option<usize> {
    let index = pieces.partition_point(|it| (it.path.as_str(), *it.lines.end()) < (path, line));
    pieces.get(index).filter(|it| it.path == path).map(|_| index)
}

/// `app.py`, or `app.py:1-240`.
impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.path)?;
        if self.is_whole { Ok(()) } else { write!(formatter, ":{}-{}", self.lines.start(), self.lines.end()) }
    }
}
