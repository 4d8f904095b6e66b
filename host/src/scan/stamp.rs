//! Names a scan's target without telling where it lies on this machine.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::SystemTime;

use super::Scanner;
use crate::config::Target;
use crate::findings::{Report, Stamp, WITHHELD};

pub fn of(target: &Target) -> Stamp {
    let url = target.remote.as_ref().map(ToString::to_string);
    Stamp { target: url.or_else(|| name(target)), date: Some(SystemTime::now().into()) }
}

/// Some hosts put a token in a URL's path. The URL is also the place of what is wrong with its whole archive.
pub async fn mask_url(scanner: &Scanner, report: &mut Report) {
    let Some(url) = scanner.shared.config.target.remote.as_ref().map(ToString::to_string) else { return };
    let masked = scanner.mask(&url).await.unwrap_or_else(|_| WITHHELD.to_owned());
    let places = report.gaps.iter_mut().chain(&mut report.failures).map(|problem| &mut problem.path);
    for place in places.chain([&mut report.stamp.target]).flatten().filter(|place| **place == url) {
        place.clone_from(&masked);
    }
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
