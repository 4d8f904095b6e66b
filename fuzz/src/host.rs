//! Lists an input as the host does, and checks the listing.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use clap::Parser;

use crate::config::detect_args::Artifacts;
use crate::config::{Config, ScanArgs};
use crate::source::Source;

/// The folder in which this process keeps its current input.
pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().unwrap().keep());

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    scan: ScanArgs,
}

/// As `agentsec scan --untrusted ARCHIVE`.
pub fn list_archive(bytes: &[u8]) {
    let path = FOLDER.join("archive");
    std::fs::write(&path, bytes).unwrap();
    if let Ok(source) = Source::open(config(&path)) {
        check(&source);
    }
}

/// As `agentsec detect`, with one artifact and no repository.
pub fn list_artifact(name: &str, bytes: &[u8]) {
    let path = FOLDER.join(name);
    std::fs::write(&path, bytes).unwrap();
    let artifacts = Some(Artifacts { repository: None, likely_repositories: Vec::new() });
    if let Ok(source) = Source::open(&Config { artifacts, ..config(&FOLDER).clone() }) {
        check(&source);
        for (path, piece) in &source.extraction.pieces {
            assert!(piece.added.as_ref().is_none_or(|lines| lines.is_sorted()), "{path}");
        }
    }
    std::fs::remove_file(path).unwrap();
}

/// A process has one target, so it is resolved once.
fn config(target: &Path) -> &'static Config {
    static CONFIG: OnceLock<Config> = OnceLock::new();
    let arguments = ["scan", "--untrusted", "--max-file-size=1MiB"].map(Path::new).into_iter().chain([target]);
    CONFIG.get_or_init(|| Config::resolve(Command::parse_from(arguments).scan).unwrap())
}

/// No path may leave the target, and no file may hide another by having its path.
fn check(source: &Source) {
    let mut seen = HashSet::new();
    for file in source.files() {
        let path = source.path(file);
        assert!(path.split('/').all(|part| !matches!(part, "" | "..")), "{path:?} leaves the target");
        assert!(seen.insert(path), "{path:?} is listed twice");
        let _ = source.read_text(file);
    }
}
