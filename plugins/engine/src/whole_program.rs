//! Runs both phases of a linking plugin in one instance, as the host does across many.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{File, FileFacts, Gap, Indexed, Linked, Outcome, Request, files};
use anyhow::Result;

pub fn scan(
    paths: impl IntoIterator<Item = String>,
    index: impl Fn(&File, &[String]) -> Result<Indexed>,
    link: impl Fn(&str, Vec<FileFacts>) -> Result<Linked>,
) -> Result<Outcome> {
    let index = |path: &str, hints: Vec<String>| {
        let mut unread = Indexed { outcome: Outcome::default(), facts: Vec::new() };
        match files::read_text(path) {
            Ok(text) => return anyhow::Ok((index(&File::new(path, &text), &hints)?, hints)),
            Err(files::Error::NotText) => {}
            Err(_) => unread.outcome.gaps.push(Gap::limit("not analysed: it could not be read").path(path)),
        }
        Ok((unread, hints))
    };
    let indexed = paths.into_iter().map(|path| index(&path, Vec::new()).map(|own| (path, own)));
    let mut files = indexed.collect::<Result<BTreeMap<_, _>>>()?;
    let parts: BTreeSet<_> =
        files.values().flat_map(|(own, _)| own.facts.iter().map(|(part, _)| part.clone())).collect();
    let mut linked = Vec::new();
    for part in parts {
        linked.push(loop {
            let facts = files.iter().flat_map(|(path, (own, _))| {
                let own = own.facts.iter().filter(|(own, _)| *own == part);
                own.map(|(_, bytes)| FileFacts { path: path.clone(), bytes: bytes.clone() })
            });
            match link(&part, facts.collect())? {
                Linked::Done(outcome) => break outcome,
                Linked::Again(requests) => {
                    for Request { path, hints } in requests {
                        let hints = [hints, files[&path].1.clone()].concat();
                        files.insert(path.clone(), index(&path, hints)?);
                    }
                }
            }
        });
    }
    let mut all = Outcome::default();
    for outcome in files.into_values().map(|(own, _)| own.outcome).chain(linked) {
        all.findings.extend(outcome.findings);
        all.gaps.extend(outcome.gaps);
        all.properties.extend(outcome.properties);
    }
    Ok(all)
}
