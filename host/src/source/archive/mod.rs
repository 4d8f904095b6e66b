//! Lists the members of the archives that the user named, and holds them in memory. Nothing is written to disk.

mod budget;
mod gzip;
mod members;
pub(super) mod name;
mod tar;
mod zip;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};

use anyhow::{Result, bail};
use cap_std::fs::Dir;

use self::budget::{Budget, Limit};
use self::gzip::Gunzip;
use self::members::Members;
use super::format::{self, Format};
use super::{Entry, Excludes, Listing, content};
use crate::config::Config;
use crate::findings::Problem;

/// They serve only to point out a failed download, such as an empty file or an error page.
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
            if content::has_extension(entry.native(), EXTENSIONS) {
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

/// Gives `None` for a file that is no archive. One that cannot be read is reported like any other file.
fn open(root: &Dir, entry: &Entry) -> Option<(File, Format)> {
    let mut file = content::open(root, entry.native()).ok()?.0.into_std();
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
