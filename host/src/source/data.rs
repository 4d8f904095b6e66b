//! The files of a data grant, such as a pack of rules.

use std::collections::{BTreeMap, HashSet};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use cap_std::ambient_authority;
use cap_std::fs::Dir;

use super::{ReadError, content, entries, portable};
use crate::config::DataPath;

/// The most that one read returns.
const MAX_READ: u64 = 64 << 20;

/// A listing of files and folders that the user granted. Nothing else can be read through it.
#[derive(Debug, Default)]
pub struct DataGrant {
    /// As the user named them.
    pub paths: Vec<PathBuf>,
    files: BTreeMap<String, DataFile>,
    /// So that a file that is named twice, under two spellings, is listed once.
    real_paths: HashSet<PathBuf>,
}

#[derive(Debug)]
pub struct DataFile {
    root: Arc<Dir>,
    path: PathBuf,
    pub size: u64,
}

impl DataGrant {
    pub fn open<'a>(paths: impl IntoIterator<Item = &'a DataPath>) -> Result<Self> {
        let mut grant = Self::default();
        // Many files named in one folder share a handle on it.
        let mut roots = BTreeMap::new();
        for granted in paths {
            grant.add(granted, &mut roots).with_context(|| format!("cannot read {}", granted.path.display()))?;
            grant.paths.push(granted.path.clone());
        }
        Ok(grant)
    }

    /// In the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = (&String, &DataFile)> {
        self.files.iter()
    }

    pub fn find(&self, path: &str) -> Option<&DataFile> {
        self.files.get(path)
    }

    fn add(&mut self, granted: &DataPath, roots: &mut BTreeMap<PathBuf, Arc<Dir>>) -> Result<()> {
        let real = granted.path.canonicalize()?;
        let lone_file = real.parent().zip(real.file_name()).filter(|_| real.is_file());
        let folder = lone_file.map_or(real.as_path(), |(folder, _)| folder);
        if !roots.contains_key(folder) {
            roots.insert(folder.to_owned(), Arc::new(Dir::open_ambient_dir(folder, ambient_authority())?));
        }
        let root = &roots[folder];
        let mut insert = |alias: &Path, path: PathBuf, size| {
            if self.real_paths.insert(folder.join(&path)) {
                self.files.insert(portable(alias), DataFile { root: root.clone(), path, size });
            }
        };
        if let Some((_, name)) = lone_file {
            insert(&granted.alias, name.into(), root.metadata(name)?.len());
            return Ok(());
        }

        let mut folders = vec![PathBuf::new()];
        while let Some(folder) = folders.pop() {
            for (path, metadata) in entries(root, &folder)? {
                if metadata?.is_dir() {
                    folders.extend(Some(path).filter(|path| !path.ends_with(".git")));
                    continue;
                }
                // This follows a link, but never out of the folder.
                match root.metadata(&path) {
                    Ok(metadata) if metadata.is_file() => insert(&granted.alias.join(&path), path, metadata.len()),
                    Ok(metadata) if metadata.is_dir() => {}
                    _ => tracing::warn!(
                        "{} is left out, since it is not a regular file inside the granted folder",
                        granted.path.join(path).display()
                    ),
                }
            }
        }
        Ok(())
    }
}

impl DataFile {
    pub fn read_text(&self) -> Result<String, ReadError> {
        content::read_text(&self.root, &self.path, MAX_READ)
    }

    pub fn open(&self) -> Result<impl Read + use<>, ReadError> {
        Ok(content::open(&self.root, &self.path)?.0)
    }

    pub fn read_at(&self, offset: u64, length: u32) -> Result<Vec<u8>, ReadError> {
        let (mut file, _) = content::open(&self.root, &self.path)?;
        file.seek(SeekFrom::Start(offset))?;
        let mut bytes = Vec::new();
        file.take(MAX_READ.min(length.into())).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
