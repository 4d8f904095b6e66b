//! The folders from which a client chooses.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use serde::Serialize;

use super::error::{ApiError, ApiResult};
use crate::config::{Roots, is_url};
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

/// Where a client's path really leads. It may be typed or pasted: with spaces or quotes round it, from `~`, or from a
/// root's own name.
pub fn locate(roots: &Roots, typed: &Path) -> ApiResult<PathBuf> {
    find(roots, typed).map_err(|refusal| refusal.of_field("folder"))
}

fn find(roots: &Roots, typed: &Path) -> ApiResult<PathBuf> {
    let text = typed.to_string_lossy();
    let named = Path::new(text.trim().trim_matches(['"', '\'']));
    if named.as_os_str().is_empty() {
        return Err(ApiError::bad_request("the path is empty; name a folder"));
    }
    if is_url(&named.to_string_lossy()) {
        return Err(ApiError::bad_request(
            "that is a URL; choose URL above, which needs `agentsec serve --allow-urls`",
        ));
    }
    let in_home = named.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let named = in_home.as_deref().unwrap_or(named);
    let real = match roots.locate(typed).or_else(|_| roots.locate(named)) {
        Ok((_, real)) => real,
        Err(_) => by_name_of_root(roots, named)?,
    };
    if !real.is_dir() {
        return Err(ApiError::bad_request(format!("`{}` is not a folder; name one", named.display())));
    }
    Ok(real)
}

fn by_name_of_root(roots: &Roots, named: &Path) -> ApiResult<PathBuf> {
    let place = |root: &PathBuf| Some(roots.locate(&root.join(named.strip_prefix(root.file_name()?).ok()?)).ok()?.1);
    let places: BTreeSet<_> = roots.all().iter().filter_map(place).collect();
    let shown = named.display();
    if places.len() > 1 {
        let places = Vec::from_iter(places.iter().map(|place| format!("`{}`", place.display()))).join(" or ");
        return Err(ApiError::bad_request(format!("`{shown}` could be {places}; give the whole path")));
    }
    places.into_iter().next().ok_or_else(|| {
        ApiError::forbidden(if stays_inside(roots, named) {
            format!("there is no folder `{shown}`; check the path")
        } else {
            format!(
                "`{shown}` is not under a folder that agentsec was started with; to serve it, start the server again \
                 as `agentsec serve FOLDER`"
            )
        })
    })
}

/// It looks at nothing outside the roots, so that an answer does not tell what exists there.
fn stays_inside(roots: &Roots, named: &Path) -> bool {
    let is_plain = |root: &PathBuf| {
        let path = root.join(named);
        path.starts_with(root) && !path.ancestors().any(Path::is_symlink)
    };
    !named.components().any(|it| it == Component::ParentDir) && roots.all().iter().any(is_plain)
}

pub fn list(roots: &Roots, named: Option<&Path>) -> ApiResult<Listing> {
    let Some(named) = named else {
        let folders = roots.all().iter().filter_map(|root| Folder::new(root.to_str()?, root));
        return Ok(Listing { path: None, parent: None, folders: folders.collect() });
    };
    let folder = locate(roots, named)?;
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries =
        entries.map_err(|error| ApiError::bad_request(format!("cannot read {}: {error}", folder.display())))?;
    let is_served = |path: PathBuf| roots.locate(&path).is_ok_and(|(_, real)| real.is_dir());
    let inner = entries.iter().filter(|entry| entry.file_name() != ".git" && is_served(entry.path()));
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
