//! Lists the members of the archives that the user named or had fetched, and holds them in memory. Nothing is written to disk.

mod budget;
mod commit;
mod gzip;
mod members;
pub(super) mod name;
mod tar;
mod zip;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail};
use cap_std::fs::Dir;

use self::budget::{Budget, Limit};
use self::commit::Commit;
use self::gzip::Gunzip;
use self::members::Members;
use super::format::{self, Format};
use super::{Entry, Excludes, Listing, content};
use crate::config::{Config, Download, Remote};
use crate::findings::Problem;

/// Used to tell an archive's URL from a repository's, and to notice a failed download, such as an error page.
const EXTENSIONS: &[&str] = &["crate", "dxt", "gz", "jar", "mcpb", "skill", "tar", "tgz", "vsix", "whl", "zip"];

/// Why an archive was not read to its end.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("not scanned: it is {0}; pass `--untrusted` to scan what it holds")]
    NotAskedFor(Format),
    #[error("not scanned: it is {0}, and not a zip, a tar or a tar.gz; unpack it, and scan the folder")]
    Unsupported(Format),
    #[error("not read in full: {0}")]
    Over(#[from] Limit),
    /// A library's own message is left out, since it may quote the archive, unmasked.
    #[error("not read in full: it is damaged or cut short; download it again")]
    Damaged,
    #[error("cannot be read: {0}")]
    Io(io::Error),
}

/// Lists each file, or its members. It is an error if the target is only archives, and they give nothing to scan.
pub fn list(named: Vec<Entry>, root: &Dir, config: &Config, excludes: &Excludes, listing: &mut Listing) -> Result<()> {
    let (budget, paths) = (Budget::default(), config.target.paths.len());
    let mut unread = Vec::new();
    for entry in named {
        let Some((file, format)) = open(root, &entry) else {
            if is_named_like_archive(entry.native()) {
                let reason = "it is named like an archive but is not one; check that the download worked";
                listing.missed.gaps.push(Problem::new(reason).path(&entry.path));
            }
            listing.files.push(entry);
            continue;
        };
        let mut members = Members::new(&entry.path, paths == 1, config.max_file_size, excludes, &budget);
        let result = if config.untrusted { unpack(file, format, &mut members) } else { Err(Stop::NotAskedFor(format)) };
        unread.extend(members.finish(result, listing));
    }
    match unread.first() {
        Some(reason) if unread.len() == paths => bail!("{reason}"),
        _ => Ok(()),
    }
}

/// Lists what was fetched from a URL. It is an error if that gives nothing to scan.
pub fn list_download(remote: &Remote, download: &Download, config: &Config, excludes: &Excludes) -> Result<Listing> {
    let (budget, name, mut listing) = (Budget::default(), remote.to_string(), Listing::default());
    let mut members = Members::new(&name, true, config.max_file_size, excludes, &budget);
    let result = match download {
        Download::Archive(file) => {
            let (file, format) = recognise(file.try_clone()?).with_context(|| {
                format!("{name} is neither a git repository nor an archive; give its clone address, and any login")
            })?;
            unpack(file, format, &mut members)
        }
        Download::Commit { id, pack } => {
            Commit::open(*id, pack).with_context(|| name.clone())?.read(&mut members, &mut listing.links)
        }
    };
    match members.finish(result, &mut listing) {
        Some(reason) => bail!("{reason}"),
        None => Ok(listing),
    }
}

pub fn is_named_like_archive(path: impl AsRef<Path>) -> bool {
    content::has_extension(path.as_ref(), EXTENSIONS)
}

/// A file that cannot be read is reported like any other that is no archive.
fn open(root: &Dir, entry: &Entry) -> Option<(File, Format)> {
    recognise(content::open(root, entry.native()).ok()?.0.into_std())
}

/// Gives `None` for a file that is no archive.
fn recognise(mut file: File) -> Option<(File, Format)> {
    file.rewind().ok()?;
    let mut head = Vec::new();
    (&file).take(content::HEAD).read_to_end(&mut head).ok()?;
    let format = match format::by_start(&head) {
        // A signature alone must not keep a script from being scanned.
        _ if !head.contains(&0) && str::from_utf8(&head).is_ok() => return None,
        Some(archive @ Format::Archive(_)) => archive,
        // A zip is read from its end, so a Python zipapp or a browser extension can put a header before it.
        None if content::is_binary(&head) && zip::ends(&file) => format::ZIP,
        _ => return None,
    };
    file.rewind().ok()?;
    Some((file, format))
}

fn unpack(file: File, format: Format, members: &mut Members) -> Result<(), Stop> {
    let size = file.metadata()?.len();
    Budget::admit_archive(size)?;
    match format {
        format::ZIP => zip::read(file, size, members),
        format::TAR => tar::read(BufReader::new(file), format, members),
        format::GZIP => tar::read(Gunzip::new(BufReader::new(file), members.budget), format, members),
        _ => Err(Stop::Unsupported(format)),
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Limit>() {
            Ok(limit) => Self::Over(limit),
            Err(error) if error.raw_os_error().is_some() => Self::Io(error),
            Err(_) => Self::Damaged,
        }
    }
}

impl From<rawzip::Error> for Stop {
    fn from(_: rawzip::Error) -> Self {
        Self::Damaged
    }
}
