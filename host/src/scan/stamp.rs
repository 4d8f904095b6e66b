//! Names a scan's target without telling where it lies on this machine.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::SystemTime;

use crate::config::Target;
use crate::findings::Stamp;

pub fn of(target: &Target) -> Stamp {
    let url = target.remote.as_ref().map(ToString::to_string);
    Stamp { target: url.or_else(|| name(target)), date: Some(SystemTime::now().into()) }
}

fn name(Target { root, base, paths, is_home, .. }: &Target) -> Option<String> {
    let named = match &paths[..] {
        [] => return None,
        [only] if !is_home => only,
        _ => base,
    };
    // A home folder bears its user's name.
    let is_home = std::env::home_dir().and_then(|home| home.canonicalize().ok()).is_some_and(|home| home == *root);
    let project = if is_home { Path::new("~") } else { root.file_name().map_or(root.as_path(), Path::new) };
    let way: PathBuf = project.iter().chain(named.strip_prefix(root).ok()?).collect();
    Some(way.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}
