//! Lists every package of the target, a page at a time, for a bill of materials.

use std::collections::{BTreeMap, BTreeSet};

use agentsec_sdk::{Answer, File, Result, Tool, files};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ecosystem::Ecosystem;
use crate::lock::gomod::TOOLCHAIN;
use crate::lock::{Caveat, Lock, Package};
use crate::scan::unparsed;
use crate::{Deps, purl};

/// Well within what the host takes as one answer.
const PAGE_BYTES: usize = 400 << 10;

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
struct PageStart {
    /// The file to start at.
    path: String,
    /// How many of its packages to pass over.
    skip: usize,
}

pub fn tool() -> Tool<Deps> {
    // A model has no use for thousands of names.
    Tool::new("packages", "Lists the packages of each lock file, for `agentsec sbom`.", page).offered_if(|_| false)
}

fn page(deps: &Deps, from: PageStart) -> Result<Answer> {
    let (mut packages, mut gaps, mut bytes) = (Vec::new(), Vec::new(), 0);
    for path in files::glob("**")?.into_iter().filter(|path| *path >= from.path) {
        // Another bill of materials may be of anything, or be this one's last version.
        let Some(format) = deps.format(&path).filter(|format| format.ecosystem.is_some()) else { continue };
        let Ok(text) = files::read_text(&path) else {
            gaps.push(json!({"path": path, "reason": "it is too large, or cannot be read as text", "blocking": true}));
            continue;
        };
        let (file, skip) = (File::new(&path, &text), if path == from.path { from.skip } else { 0 });
        let (lock, lost) = match format.parse(&file, &deps.poms) {
            Ok(lock) if lock.unread.is_empty() => (lock, None),
            Ok(lock) => (lock, Some("some lines cannot be parsed".to_owned())),
            Err(error) => (Lock::default(), Some(unparsed(&file, error))),
        };
        let gap = |reason| json!({"path": path, "reason": reason, "blocking": !file.is_test_or_example()});
        gaps.extend(lost.filter(|_| skip == 0).map(gap));
        for (index, entry) in entries(&file, &lock).into_iter().enumerate().skip(skip) {
            bytes += entry.to_string().len();
            packages.push(entry);
            if bytes > PAGE_BYTES {
                let next = PageStart { path: path.clone(), skip: index + 1 };
                return Answer::new(&json!({"packages": packages, "gaps": gaps, "next": next}));
            }
        }
    }
    Answer::new(&json!({"packages": packages, "gaps": gaps}))
}

fn entries(file: &File, lock: &Lock) -> Vec<Value> {
    let is_in_use = |it: &&Package| {
        it.caveat != Some(Caveat::OnlyManaged) && (it.ecosystem, &*it.name) != (Ecosystem::Go, TOOLCHAIN)
    };
    let url = |package: &Package| {
        let version = package.version.as_deref().filter(|version| package.ecosystem.version(version).is_some());
        purl::of(package.ecosystem, &package.name, version)
    };
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    lock.packages.iter().for_each(|package| by_key.entry(package.key.as_str()).or_default().push(package));
    let (routes, is_fixture) = (lock.graph.routes(), file.is_test_or_example());
    let (mut line, mut counted) = (1, 0);
    let listed = lock.packages.iter().filter(is_in_use).map(|package| {
        line += file.text.as_bytes()[counted..package.range.start].iter().filter(|byte| **byte == b'\n').count();
        counted = package.range.start;
        let required = lock.graph.requirements(&package.key).filter_map(|key| by_key.get(key)).flatten();
        let role = routes.role(package);
        json!({
            "name": package.name,
            "version": package.version,
            "purl": url(package),
            "path": file.path,
            "line": line,
            "direct": role.is_direct,
            "development": if is_fixture { Some(true) } else { role.is_development },
            "requires": routes.has_edges.then(|| required.map(|it| url(it)).collect::<BTreeSet<_>>()),
        })
    });
    let others = lock.remote.iter().chain(&lock.unsupported);
    listed
        .chain(others.map(|name| json!({"name": name, "path": file.path, "development": is_fixture.then_some(true)})))
        .collect()
}
