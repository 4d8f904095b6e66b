//! The folders from which a client chooses.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::error::{Answer, Refusal};
use crate::config::Roots;
use crate::render::inert;

#[derive(Serialize)]
pub struct Listing {
    /// `None` for the list of the roots.
    path: Option<String>,
    /// `None` where that would leave the roots.
    parent: Option<String>,
    folders: Vec<Folder>,
}

#[derive(Serialize)]
struct Folder {
    name: String,
    path: String,
}

/// Where a client's path really leads.
pub fn locate(roots: &Roots, named: &Path) -> Answer<PathBuf> {
    if named.as_os_str().is_empty() {
        return Err(Refusal::bad_request("the path is empty; name a folder"));
    }
    let (_, real) = roots.locate(named).map_err(Refusal::forbidden)?;
    if !real.is_dir() {
        return Err(Refusal::bad_request(format!("`{}` is not a folder; name one", named.display())));
    }
    Ok(real)
}

pub fn list(roots: &Roots, named: Option<&Path>) -> Answer<Listing> {
    let Some(named) = named else {
        let folders = roots.all().iter().filter_map(|root| Folder::new(root.to_str()?, root));
        return Ok(Listing { path: None, parent: None, folders: folders.collect() });
    };
    let folder = locate(roots, named)?;
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries =
        entries.map_err(|error| Refusal::bad_request(format!("cannot read {}: {error}", folder.display())))?;
    let inner = entries.iter().filter(|entry| entry.file_name() != ".git" && locate(roots, &entry.path()).is_ok());
    let mut folders: Vec<_> = inner.filter_map(|it| Folder::new(it.file_name().to_str()?, &it.path())).collect();
    folders.sort_by_cached_key(|it| (it.name.starts_with('.'), it.name.to_lowercase()));
    let parent = folder.parent().filter(|parent| roots.locate(parent).is_ok());
    let spelt = |path: &Path| path.display().to_string();
    Ok(Listing { path: Some(spelt(&folder)), parent: parent.map(spelt), folders })
}

impl Folder {
    /// `None` if JSON cannot spell the path.
    fn new(name: &str, path: &Path) -> Option<Self> {
        Some(Self { name: inert(name), path: path.to_str()?.to_owned() })
    }
}
