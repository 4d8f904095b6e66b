//! Pairs each rule file with the test files beside it, by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cap_std::ambient_authority;
use cap_std::fs::Dir;

use super::content;

const MAX_FILE_SIZE: u64 = 64 << 20;

/// A file that may hold rules, and its tests.
#[derive(Debug, PartialEq)]
pub struct Suite {
    pub rule_file: PathBuf,
    pub examples: Vec<Example>,
}

#[derive(Debug, PartialEq)]
pub struct Example {
    pub path: PathBuf,
    /// What the file is to look like after the suggested fixes.
    pub fixed: Option<PathBuf>,
}

/// The suites at or under a path, and the files that stand among tests but belong to no rule file.
pub fn find_suites(path: &Path) -> Result<(Vec<Suite>, Vec<PathBuf>)> {
    if !path.is_dir() {
        let folder = path.parent().unwrap_or(Path::new(""));
        let (mut names, _) = list(folder)?;
        names.extend(path.file_name().map(|name| name.display().to_string()));
        let suites = pair(folder, &names).0.into_iter();
        return Ok((suites.filter(|suite| suite.rule_file == path).collect(), Vec::new()));
    }
    let (mut suites, mut strays) = (Vec::new(), Vec::new());
    let mut pending = vec![path.to_owned()];
    while let Some(folder) = pending.pop() {
        let (names, folders) = list(&folder)?;
        let (paired, unpaired) = pair(&folder, &names);
        strays.extend(unpaired.into_iter().filter(|_| !paired.is_empty()));
        suites.extend(paired);
        pending.extend(folders);
    }
    Ok((suites, strays))
}

/// Decodes a file as a scan would.
pub fn read_text(path: &Path) -> Result<String> {
    let real = path.canonicalize()?;
    let (folder, name) = real.parent().zip(real.file_name()).context("it is not a file")?;
    let text =
        content::read_text(&Dir::open_ambient_dir(folder, ambient_authority())?, Path::new(name), MAX_FILE_SIZE)?;
    Ok(content::with_line_feeds(&text).into_owned())
}

/// The names of a folder's regular files, and the paths of its folders. No link is followed out of the folder.
fn list(folder: &Path) -> Result<(BTreeSet<String>, Vec<PathBuf>)> {
    let (mut names, mut folders) = (BTreeSet::new(), Vec::new());
    let context = || format!("cannot read {}; check the path", folder.display());
    let opened = Dir::open_ambient_dir(Path::new(".").join(folder), ambient_authority()).with_context(context)?;
    for entry in opened.entries().with_context(context)? {
        let entry = entry.with_context(context)?;
        let name = entry.file_name();
        if entry.file_type().with_context(context)?.is_dir() {
            folders.extend((name != ".git").then(|| folder.join(name)));
        } else if let Some(name) = name.to_str().filter(|name| opened.is_file(name)) {
            names.insert(name.to_owned());
        } else {
            tracing::warn!("{} is left out, since it is no regular file in its folder", folder.join(name).display());
        }
    }
    Ok((names, folders))
}

fn pair(folder: &Path, names: &BTreeSet<String>) -> (Vec<Suite>, Vec<PathBuf>) {
    let is_fixed = |name: &str| name.contains(".fixed.") || name.ends_with(".fixed");
    let yaml_stems: BTreeSet<_> = names.iter().filter_map(|name| stem(name, &["yaml", "yml"])).collect();
    let mut rule_files = BTreeMap::<_, Vec<_>>::new();
    for name in names {
        // Beside a YAML file, one in JSON is its test.
        let json = || stem(name, &["json"]).filter(|_| !stems(name).any(|stem| yaml_stems.contains(stem)));
        if let Some(stem) = stem(name, &["yaml", "yml"]).or_else(json) {
            rule_files.entry(stem).or_default().push(name);
        }
    }

    let fixed: BTreeMap<_, _> =
        names.iter().filter(|name| is_fixed(name)).map(|name| (name.replacen(".fixed", "", 1), name)).collect();
    let mut examples: BTreeMap<_, _> = rule_files.values().flatten().map(|&name| (name, Vec::new())).collect();
    let mut strays = Vec::new();
    for name in names.iter().filter(|name| !is_fixed(name)) {
        if examples.contains_key(name) {
            continue;
        }
        let Some(owners) = stems(name).find_map(|stem| rule_files.get(stem)) else {
            strays.push(folder.join(name));
            continue;
        };
        for owner in owners {
            let fixed = fixed.get(name).map(|name| folder.join(name));
            examples.entry(owner).or_default().push(Example { path: folder.join(name), fixed });
        }
    }
    (examples.into_iter().map(|(name, examples)| Suite { rule_file: folder.join(name), examples }).collect(), strays)
}

/// The stem of a file that has one of these extensions, and is not marked as part of a test.
fn stem<'a>(name: &'a str, extensions: &[&str]) -> Option<&'a str> {
    let (stem, extension) = name.rsplit_once('.')?;
    let is_test = stem.ends_with(".test") || stem.ends_with(".fixed");
    (extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)) && !is_test).then_some(stem)
}

/// The stems whose test a file could be, the longest first: `a.blade.php`, `a.blade` and `a`.
fn stems(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each suite as `RULES: TEST>FIXED ...`, and then the strays.
    fn paired(names: &str) -> String {
        let (suites, strays) = pair(Path::new(""), &names.split(' ').map(str::to_owned).collect());
        let example = |it: &Example| {
            format!(
                " {}{}",
                it.path.display(),
                it.fixed.iter().map(|to| format!(">{}", to.display())).collect::<String>()
            )
        };
        let suites = suites
            .iter()
            .map(|it| format!("{}:{}", it.rule_file.display(), it.examples.iter().map(example).collect::<String>()));
        suites.chain(strays.iter().map(|path| path.display().to_string())).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn a_test_belongs_to_the_rule_file_whose_stem_it_has() {
        for (names, expected) in [
            ("a.yaml a.py a.js ab.py", "a.yaml: a.js a.py, ab.py"),
            ("a.yml a.py a.fixed.py", "a.yml: a.py>a.fixed.py"),
            ("a.yaml a.test.yaml a.fixed.test.yaml", "a.yaml: a.test.yaml>a.fixed.test.yaml"),
            ("a.yaml a.test.yaml a.test.fixed.yaml", "a.yaml: a.test.yaml>a.test.fixed.yaml"),
            ("a.yaml a.json b.json b.py", "a.yaml: a.json, b.json: b.py"),
            ("a.yaml a.b.yaml a.b.py a.blade.php", "a.b.yaml: a.b.py, a.yaml: a.blade.php"),
            ("Dockerfile.yaml Dockerfile", "Dockerfile.yaml: Dockerfile"),
        ] {
            assert_eq!(paired(names), expected);
        }
    }
}
