//! Follows `-r` and `-c` from one requirements file to the next.

use std::collections::BTreeSet;

use agentsec_sdk::{File, files};

use crate::lock::{Format, Include, Lock, Poms, REQUIREMENTS};

/// Of the files that are followed from one, and of those that a plan names.
const MAX_FILES: usize = 1_000;

/// The included files that are still to be read. Each is handed out once, so a cycle ends.
#[derive(Default)]
pub struct Walk {
    seen: BTreeSet<String>,
    pending: Vec<(String, String)>,
}

impl Walk {
    /// Takes in what a file includes. Returns the offset of each line that cannot be followed, with the reason.
    pub fn follow(&mut self, file: &File, lock: &Lock) -> Vec<(usize, &'static str)> {
        self.seen.insert(file.path.to_owned());
        lock.includes.iter().filter_map(|include| Some((include.offset, self.add(include).err()?))).collect()
    }

    /// A path and its text.
    pub fn next_file(&mut self) -> Option<(String, String)> {
        self.pending.pop()
    }

    fn add(&mut self, include: &Include) -> Result<(), &'static str> {
        let path = include.path.as_ref().ok_or("it is outside the target")?;
        if self.seen.contains(path) {
            return Ok(());
        } else if self.seen.len() >= MAX_FILES {
            return Err("too many files are included");
        }
        let text = files::read_text(path).map_err(|error| match error {
            files::Error::NotFound => "it is missing, ignored or excluded",
            files::Error::Denied => "the plugin's `read` setting leaves it out",
            files::Error::TooLarge => "it is too large",
            _ => "it cannot be read as text",
        })?;
        self.seen.insert(path.clone());
        // One with a usual name is scanned in its own right.
        if !is_requirements(path) {
            self.pending.push((path.clone(), text));
        }
        Ok(())
    }
}

/// The files that only an include shows to be requirements. A plan names them, so that a change to one is checked.
pub fn find(paths: &[String]) -> BTreeSet<String> {
    let (mut walk, mut found) = (Walk::default(), BTreeSet::new());
    for path in paths.iter().filter(|path| is_requirements(path)) {
        // What cannot be read here is reported when the file is scanned.
        walk.pending.extend(files::read_text(path).ok().map(|text| (path.clone(), text)));
        while let Some((path, text)) = walk.next_file() {
            let file = File::new(&path, &text);
            walk.follow(&file, &REQUIREMENTS.parse(&file, &Poms::default()).unwrap_or_default());
            found.extend(Some(path).filter(|path| Format::of(path).is_none()));
        }
    }
    found
}

fn is_requirements(path: &str) -> bool {
    Format::of(path).is_some_and(Format::has_includes)
}
