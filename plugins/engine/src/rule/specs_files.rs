//! Loads the rows of specs files into a rule set, and lists them in the declarations of the rules that use them.

use std::collections::BTreeSet;

use agentsec_sdk::files;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::loader::reason;
use super::{Body, Loaded, Origin, RuleSet, rows, yaml};
use crate::syntax::languages::LanguageId;

/// The data grant that `--specs` fills.
pub const SPECS_GRANT: &str = "specs";
const FILES: &str = "**/*.{[yY][aA][mM][lL],[yY][mM][lL],[jJ][sS][oO][nN]}";

impl RuleSet {
    /// Adds the rows of a YAML document. `number` is its index in the file.
    pub(super) fn add_rows(
        &mut self,
        (path, text): (&str, &str),
        number: usize,
        document: &Value,
        origin: Origin,
    ) -> Result<()> {
        let Some(rows) = document["specs"].as_array() else { bail!("{path}: `specs` must be a list of rows") };
        let lines = std::cell::LazyCell::new(|| yaml::lines_of(text, number, "specs"));
        for (index, row) in rows.iter().enumerate() {
            // A build with only some languages skips the other languages' rows. The full build checks those.
            let language = row["language"].as_str().or(document["language"].as_str());
            if cfg!(not(feature = "php")) && language.is_some_and(|name| LanguageId::named(name).is_none()) {
                continue;
            }
            let place = || lines.get(index).map_or_else(|| path.to_owned(), |line| format!("{path}:{line}"));
            let row = rows::row(row, document["language"].as_str(), (origin == Origin::User).then(place));
            self.rows.push(row.map_err(|fault| anyhow!("{}: {}", place(), reason(fault)))?);
        }
        Ok(())
    }
}

impl Loaded {
    /// Reads the files that `--specs` names.
    pub fn add_user_specs(&mut self) -> Result<()> {
        let mut paths = files::glob_data(SPECS_GRANT, FILES).context("cannot list the specs files")?;
        paths.sort();
        ensure!(!paths.is_empty(), "`--specs` names no specs file; one ends in .yaml, .yml or .json");
        for (path, _) in &paths {
            let text = files::read_data_text(SPECS_GRANT, path).with_context(|| format!("{path}: cannot read it"))?;
            let text = text.trim_start_matches('\u{feff}');
            let documents = yaml::parse(text).map_err(|error| anyhow!("{path}: not valid YAML: {error}"))?;
            for (number, document) in documents.iter().enumerate().filter(|(_, document)| !document.is_null()) {
                self.set.add_rows((path, text), number, document, Origin::User)?;
            }
        }
        Ok(())
    }

    /// Fails for a row whose kind of sink no rule has, since a misspelt sink would find nothing in silence.
    pub fn check_kinds(&self) -> Result<()> {
        for row in self.set.rows.iter() {
            let known: BTreeSet<_> =
                self.set.kinds.iter().filter(|it| it.0 == row.language).map(|it| it.1.as_str()).collect();
            if let Some(kind) = row.kinds().find(|kind| !known.contains(kind.as_str())) {
                let (place, known) =
                    (row.written_at.as_ref().unwrap_or(&row.names[0]), Vec::from_iter(known).join(", "));
                bail!(
                    "{place}: no {} rule has the kind of sink `{kind}`; use one of {known}",
                    row.language.get().names[0]
                );
            }
        }
        Ok(())
    }

    /// A warning for each user row in a language that the target has no files of. The link phase never sees such rows.
    pub fn rows_without_code(&self) -> Result<Vec<(String, String)>> {
        let own: Vec<_> = self.set.rows.iter().filter(|row| row.written_at.is_some()).collect();
        let present = if own.is_empty() { Default::default() } else { super::loader::languages_in_target()? };
        let lacking = own.into_iter().filter(|row| present.iter().all(|language| language.base() != row.language));
        Ok(lacking.map(|row| row.names_nothing()).collect())
    }

    /// Gives each taint rule's declaration its rows, for `rule explain`.
    pub fn explain_rows(&mut self) {
        for rule in &self.set.rules {
            let Body::Taint(taint) = &rule.body else { continue };
            let sources: Vec<_> = taint.sources.iter().filter_map(|source| source.rows).collect();
            let kinds: Vec<_> = taint.sinks.iter().filter_map(|sink| sink.rows.as_deref()).collect();
            let rows = self.set.rows.iter().filter(|row| rule.languages.iter().any(|it| it.base() == row.language));
            let properties: BTreeSet<_> = rows.flat_map(|row| row.explain(&sources, &kinds)).collect();
            let is_own = |id: &str| id == rule.id || sources.iter().any(|&it| id == super::variants::id(&rule.id, it));
            for declaration in self.declarations.iter_mut().filter(|it| is_own(&it.id)) {
                declaration.properties.extend(properties.iter().cloned());
            }
        }
    }
}
