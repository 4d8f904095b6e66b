//! Finds the artifacts in a run's folder.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cap_std::ambient_authority;
use cap_std::fs::Dir;

use crate::source::{entries, portable};

/// Paths are relative to the folder. An empty file counts as missing.
pub struct Layout {
    pub(super) folder: Dir,
    pub(super) prompts: Vec<PathBuf>,
    pub(super) template: Option<PathBuf>,
    pub(super) output: Vec<PathBuf>,
    pub(super) info: Vec<PathBuf>,
    pub(super) memory: Vec<PathBuf>,
    pub(super) patches: Vec<PathBuf>,
    pub(super) bundles: Vec<PathBuf>,
}

impl Layout {
    /// It is an error if the folder has no artifact.
    pub fn find(path: &Path) -> Result<Self> {
        let cannot_list = |place: &Path| format!("cannot list {}; check that it is a readable folder", place.display());
        let folder = Dir::open_ambient_dir(path, ambient_authority()).with_context(|| cannot_list(path))?;
        let mut files = Vec::new();
        for within in ["", "aw-prompts", "comment-memory"] {
            let entries = match entries(&folder, Path::new(within)) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                entries => entries.with_context(|| cannot_list(&path.join(within)))?,
            };
            for (file, metadata) in entries {
                if !metadata.is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0) {
                    files.push((portable(&file).to_ascii_lowercase(), file));
                }
            }
        }
        files.sort();
        let named = |is_wanted: &dyn Fn(&str) -> bool| -> Vec<_> {
            files.iter().filter(|(name, _)| is_wanted(name)).map(|(_, file)| file.clone()).collect()
        };
        let changes = |extension: &str| named(&|name| name.ends_with(extension) && !name.contains('/'));
        let layout = Self {
            folder,
            prompts: named(&|name| matches!(name, "aw-prompts/prompt.txt" | "prompt.txt")),
            template: named(&|name| name == "aw-prompts/prompt-template.txt").pop(),
            output: named(&|name| name == "agent_output.json"),
            info: named(&|name| name == "aw_info.json"),
            memory: named(&|name| name.starts_with("comment-memory/") && name.ends_with(".md")),
            patches: changes(".patch"),
            bundles: changes(".bundle"),
        };
        ensure!(
            !layout.prompts.is_empty() || !layout.output.is_empty() || layout.has_changes(),
            "{} has no aw-prompts/prompt.txt, agent_output.json, patch or bundle; name the folder of the run's artifacts",
            path.display()
        );
        Ok(layout)
    }

    /// The required files that it lacks.
    pub fn missing(&self, expects_changes: bool) -> Vec<&'static str> {
        let required = [
            (self.prompts.is_empty(), "aw-prompts/prompt.txt"),
            (self.output.is_empty(), "agent_output.json"),
            (expects_changes && !self.has_changes(), "the aw-*.patch or aw-*.bundle that HAS_PATCH announces"),
        ];
        required.into_iter().filter_map(|(is_missing, name)| is_missing.then_some(name)).collect()
    }

    fn has_changes(&self) -> bool {
        !self.patches.is_empty() || !self.bundles.is_empty()
    }
}
