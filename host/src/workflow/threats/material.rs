//! What a threat may rest on: the code, the documents, and the plugins' findings.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context as _, Result, bail, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::agent::{FilesRead, Tool, read_named, relative};
use crate::findings::threats::{Document, DocumentKind};
use crate::findings::{Finding, Lines, Location, Report, mask_ranges};
use crate::scan::Scanner;
use crate::workflow::session::Context;
use crate::workflow::{evidence, prose};

/// A shorter secret would blank out ordinary words.
const SHORTEST_REPEATED_SECRET: usize = 8;

pub struct Material {
    pub scanner: Scanner,
    /// Masked.
    pub documents: Vec<Document>,
    pub has_code: bool,
    /// In the order of their numbers, which start at 1.
    pub findings: Vec<Finding>,
    rejected: AtomicU64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cited {
    /// The file, or the name of a document.
    path: Option<String>,
    /// Where the quote starts.
    line: u32,
    /// Copied exactly, without line numbers.
    pub quote: String,
}

impl Material {
    /// Masks the documents.
    pub async fn gather(context: &Context<'_>, mut documents: Vec<Document>, report: &Report) -> Result<Self> {
        let (scanner, has_code) = (context.scanner.clone(), !context.config.target.is_empty());
        let has_matter = if has_code { scanner.chosen_files().next().is_some() } else { !documents.is_empty() };
        ensure!(has_matter, "the target has no file; check the path and the exclusions, or pass --description");
        for Document { path, text, .. } in &mut documents {
            (*path, *text) = (scanner.mask(path).await?, mask_document(&scanner, text).await?);
        }
        let findings = report.ranked_findings().into_iter().cloned().collect();
        Ok(Self { scanner, documents, has_code, findings, rejected: AtomicU64::default() })
    }

    /// With no code there is nothing to look up but the cards.
    pub fn lookups(&self, context: &Context<'_>, read: &FilesRead) -> Vec<Tool> {
        let is_card = |tool: &Tool| matches!(tool.spec.name.as_str(), "list_references" | "load_reference");
        context.toolbox.tools(read).into_iter().filter(|tool| self.has_code || is_card(tool)).collect()
    }

    /// How every prompt ends.
    pub fn closing(&self, context: &Context<'_>) -> String {
        let mut text = String::new();
        if !self.documents.is_empty() {
            text += if self.has_code { "\nBesides the code, work" } else { "\nThere is no code. Work" };
            text += " from these documents. Quote one as you would quote code, with its name as the `path`.\n";
        }
        for document in &self.documents {
            let kind = match document.kind {
                DocumentKind::Description => "a description of the system",
                DocumentKind::Picture => "what a diagram of the system shows",
                DocumentKind::FollowUp => "the owner's own words",
            };
            text += &format!("\n`{}` is {kind}:\n", document.path);
            text.extend((1..).zip(document.text.lines()).map(|(number, line)| format!("{number}| {line}\n")));
        }
        if !context.settings.prompt.is_empty() {
            text += &format!("\nThe user adds:\n{}\n", context.settings.prompt);
        }
        text
    }

    pub async fn locate(&self, cited: &Cited) -> Result<Location> {
        self.find(cited).await.inspect_err(|_| _ = self.rejected.fetch_add(1, Ordering::Relaxed))
    }

    /// How many citations were not found.
    pub fn rejected(&self) -> u64 {
        self.rejected.load(Ordering::Relaxed)
    }

    /// The fingerprint of a finding. It must touch a cited file, or any number in range would pass.
    pub fn finding(&self, number: usize, citations: &[Location]) -> Result<String> {
        let finding = number.checked_sub(1).and_then(|index| self.findings.get(index));
        let Finding { location, trace, fingerprint, .. } =
            finding.with_context(|| format!("there is no finding {number}; give only numbers that are listed"))?;
        let mut places = trace.iter().map(|step| &step.location).chain([location]);
        ensure!(
            places.any(|place| citations.iter().any(|cited| cited.path == place.path)),
            "finding {number} is in `{}`, which you do not cite; cite it, or leave the finding out",
            location.path
        );
        Ok(fingerprint.clone())
    }

    /// A model's sentences, checked and masked.
    pub async fn prose(&self, field: &str, text: &str) -> Result<String> {
        self.scanner.mask(&prose(field, text)?).await
    }

    /// A model's few words, checked and masked, on one line.
    pub async fn label(&self, field: &str, text: &str, longest: usize) -> Result<String> {
        let label = one_line(&self.scanner.mask(text).await?);
        ensure!((1..=longest).contains(&label.chars().count()), "`{field}` must have 1 to {longest} characters");
        Ok(label)
    }

    /// Of a document or a file, masked.
    pub async fn text(&self, path: &str) -> Result<String> {
        match self.documents.iter().find(|document| document.path == path) {
            Some(document) => Ok(document.text.clone()),
            None if self.has_code => read_named(&self.scanner, path).await,
            None => bail!("there is no document `{path}`; give the name of one as the `path`"),
        }
    }

    async fn find(&self, Cited { path, line, quote }: &Cited) -> Result<Location> {
        let path = match &self.documents[..] {
            [only] if !self.has_code => only.path.clone(),
            _ => relative(path.as_deref().context("a citation needs a `path`")?).to_owned(),
        };
        let text = self.text(&path).await?;
        let range = evidence::find(&text, *line..=*line, quote).with_context(|| format!("{path}:{line}"))?;
        let lines = Lines::new(&text);
        let (start, end) = (lines.position(&text, range.start), lines.position(&text, range.end));
        Ok(Location { path, start, end, excerpt: Some(lines.excerpt(&text, range)) })
    }
}

/// The one of `known` that a model means, whatever its case and spacing.
pub fn one_of<'a>(field: &str, given: &str, known: impl IntoIterator<Item = &'a String>) -> Result<String> {
    let (wanted, known) = (one_line(given).to_lowercase(), Vec::from_iter(known.into_iter().map(String::as_str)));
    let found = known.iter().find(|it| it.to_lowercase() == wanted).map(|it| (*it).to_owned());
    found.with_context(|| format!("`{field}` has `{given}`, which is not one of: {}", known.join(", ")))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// As in a file, a password that is known by its context on one line may stand bare on the next.
async fn mask_document(scanner: &Scanner, text: &str) -> Result<String> {
    let masked = scanner.mask(text).await?;
    let stars = regex::Regex::new(&format!(r"\*{{{SHORTEST_REPEATED_SECRET},}}"))?;
    let secrets = stars.find_iter(&masked).filter_map(|run| text.get(run.range())).map(|it| it.trim_matches('*'));
    let secrets = secrets.filter(|secret| secret.len() >= SHORTEST_REPEATED_SECRET);
    let repeats = secrets.flat_map(|secret| masked.match_indices(secret)).map(|(at, secret)| at..at + secret.len());
    Ok(mask_ranges(&masked, repeats.collect::<Vec<_>>()))
}
