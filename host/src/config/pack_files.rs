//! A pack's files, as a folder and as the one archive that stands for it on any machine.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{RULES_GRANT, SPECS_GRANT, file, is_name};
use crate::findings::{About, sha256_hex};

pub const MANIFEST: &str = "pack.toml";
pub const SKILLS: &str = "skills";
pub const EXAMPLES: &str = "examples";
pub const PARTS: [&str; 4] = [RULES_GRANT, SPECS_GRANT, SKILLS, EXAMPLES];
/// All else at the top is left out, since an author may keep a key or notes there.
const TOP_FILES: [&str; 6] = [MANIFEST, "README.md", "CHANGELOG.md", "LICENSE", "LICENSE.md", "NOTICE"];
/// Other tools create these, and nothing reads them.
const IGNORED_FILES: [&str; 6] = [".DS_Store", ".gitattributes", ".gitignore", ".gitkeep", "Thumbs.db", "desktop.ini"];
const MAX_FILES: usize = 10_000;
const MAX_BYTES: u64 = 64 << 20;
const MAX_PATH_BYTES: usize = 200;

pub struct PackFiles {
    pub about: About,
    /// By their paths in the pack.
    pub files: BTreeMap<String, Vec<u8>>,
    pub archive: Vec<u8>,
    /// Of the archive.
    pub sha256: String,
}

/// Files that have been checked against the limits.
#[derive(Default)]
struct Gathered {
    files: BTreeMap<String, Vec<u8>>,
    lower_case: HashSet<String>,
    bytes: u64,
}

impl PackFiles {
    pub fn read(folder: &Path) -> Result<Self> {
        ensure!(folder.join(MANIFEST).exists(), "it has no {MANIFEST}; write one with a `name` and a `version`");
        let (mut gathered, mut pending) = (Gathered::default(), Vec::new());
        for entry in folder.read_dir()? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            // On a case-insensitive file system it would be read as that part, but left out of the digest.
            let meant = PARTS.iter().find(|part| part.eq_ignore_ascii_case(&name));
            ensure!(meant.is_none_or(|part| *part == name), "{name} is misspelt; name it in lower case");
            pending.extend((meant.is_some() || TOP_FILES.contains(&name.as_str())).then_some(name));
        }
        while let Some(path) = pending.pop() {
            check_spelling(&path)?;
            let place = folder.join(&path);
            let kind = place.symlink_metadata().with_context(|| format!("cannot read {path}"))?.file_type();
            if kind.is_dir() {
                for entry in place.read_dir().with_context(|| format!("cannot read {path}"))? {
                    let entry = entry?;
                    let name = entry.file_name().to_string_lossy().into_owned();
                    let is_litter = IGNORED_FILES.contains(&name.as_str()) && entry.file_type()?.is_file();
                    pending.extend((!is_litter).then(|| format!("{path}/{name}")));
                }
            } else {
                ensure!(kind.is_file(), "{path} is a link or a special file; put a copy in its place");
                gathered.add(&path, fs::File::open(place).with_context(|| format!("cannot read {path}"))?)?;
            }
        }
        gathered.finish()
    }

    pub fn is_archive(bytes: &[u8]) -> bool {
        bytes.get(257..262) == Some(b"ustar")
    }

    /// Reads into memory, and takes only an archive that [`PackFiles::read`] could have made.
    pub fn unpack(archive: &[u8]) -> Result<Self> {
        let mut gathered = Gathered::default();
        for entry in tar::Archive::new(archive).entries()?.raw(true) {
            let entry = entry?;
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            check_spelling(&path)?;
            ensure!(entry.header().entry_type().is_file(), "{path} is not a regular file");
            gathered.add(&path, entry)?;
        }
        let pack = gathered.finish()?;
        ensure!(pack.archive == archive, "its archive was not made by `agentsec plugin publish`");
        Ok(pack)
    }

    /// Into a folder that is empty.
    pub fn write(&self, folder: &Path) -> Result<()> {
        for (path, bytes) in &self.files {
            let place = folder.join(path);
            fs::create_dir_all(place.with_file_name(""))?;
            fs::write(place, bytes).with_context(|| format!("cannot write {path}"))?;
        }
        Ok(())
    }

    /// The files of one of [`PARTS`].
    pub fn part(&self, part: &str) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.files.iter().filter(move |(path, _)| path.split('/').next() == Some(part))
    }
}

impl Gathered {
    fn add(&mut self, path: &str, content: impl Read) -> Result<()> {
        let is_placed = match path.split_once('/') {
            Some((part, _)) => PARTS.contains(&part) && !path.split('/').any(|name| IGNORED_FILES.contains(&name)),
            None => TOP_FILES.contains(&path),
        };
        ensure!(is_placed, "{path} has no place in a pack, whose folders are {}", PARTS.join(", "));
        ensure!(self.lower_case.insert(path.to_ascii_lowercase()), "{path} is there twice, in some case; rename one");
        ensure!(self.files.len() < MAX_FILES, "it has over {MAX_FILES} files");
        let mut bytes = Vec::new();
        self.bytes += content.take(MAX_BYTES + 1 - self.bytes).read_to_end(&mut bytes)? as u64;
        ensure!(self.bytes <= MAX_BYTES, "its files are over {} MiB", MAX_BYTES >> 20);
        self.files.insert(path.to_owned(), portable(bytes));
        Ok(())
    }

    fn finish(self) -> Result<PackFiles> {
        let manifest = self.files.get(MANIFEST).with_context(|| format!("it has no {MANIFEST}"))?;
        let about: About = file::parse(Path::new(MANIFEST), &file::decode(manifest), |_| true)?;
        ensure!(is_name(&about.name), "`name` in {MANIFEST} is not up to 32 letters, digits, `-` and single `_`");
        let version = semver::Version::parse(&about.version);
        ensure!(version.is_ok(), "`version` in {MANIFEST} is not a version; write one like \"1.0.0\"");
        let has_part = self.files.keys().any(|path| path.contains('/'));
        ensure!(has_part, "it is empty; put files in one of the folders {}", PARTS.join(", "));

        // No time, owner or compression goes in, so the bytes depend on nothing but the paths and the contents.
        let mut builder = tar::Builder::new(Vec::new());
        for (path, bytes) in &self.files {
            let mut header = tar::Header::new_ustar();
            header.set_path(path).with_context(|| format!("{path} is too long; shorten it"))?;
            header.set_entry_type(tar::EntryType::Regular);
            header.set_size(bytes.len() as u64);
            header.set_mode(0o644);
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(0);
            header.set_cksum();
            builder.append(&header, &bytes[..])?;
        }
        let archive = builder.into_inner()?;
        Ok(PackFiles { about, files: self.files, sha256: sha256_hex(&archive), archive })
    }
}

/// A path that passes names the same file on every system, and stays in its folder.
fn check_spelling(path: &str) -> Result<()> {
    ensure!(path.len() <= MAX_PATH_BYTES, "a path is over {MAX_PATH_BYTES} bytes; shorten it");
    for name in path.split('/') {
        if name.starts_with('.') {
            bail!("{path} is hidden, or leaves its folder; rename or remove it");
        }
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.+@ ".contains(&byte));
        ensure!(
            is_plain && !name.is_empty() && !name.ends_with(['.', ' ']),
            "{path} is not a portable path; use only ASCII letters, digits, spaces and `-_.+@`"
        );
    }
    Ok(())
}

/// Undoes what Windows does to text. Where a second pass would change it again, it is left alone.
fn portable(bytes: Vec<u8>) -> Vec<u8> {
    match str::from_utf8(&bytes) {
        Ok(text) if !text.contains("\r\r") => text.trim_start_matches('\u{feff}').replace("\r\n", "\n").into(),
        _ => bytes,
    }
}

#[cfg(test)]
mod tests {
    use tar::EntryType::{Regular, Symlink};

    use super::*;

    const ABOUT: &[u8] = b"name = 'a'\nversion = '1.0.0'\n";

    #[test]
    fn an_archive_that_could_write_elsewhere_or_hide_a_file_is_refused() {
        for (path, kind, words) in [
            ("rules/../../a.yaml", Regular, "leaves its folder"),
            ("/rules/a.yaml", Regular, "not a portable path"),
            (r"rules/a\..\..\b", Regular, "not a portable path"),
            ("rules/c:a", Regular, "not a portable path"),
            ("rules/a.yaml", Symlink, "not a regular file"),
            ("other/a.yaml", Regular, "no place"),
            ("rules/Thumbs.db/a.yaml", Regular, "no place"),
            ("rules/B.yaml", Regular, "twice"),
            ("rules/a.yaml", Regular, "not made by"),
        ] {
            let mut builder = tar::Builder::new(Vec::new());
            for (path, kind) in [(MANIFEST, Regular), ("rules/b.yaml", Regular), (path, kind)] {
                let mut header = tar::Header::new_ustar();
                header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
                header.set_entry_type(kind);
                header.set_size(ABOUT.len() as u64);
                header.set_cksum();
                builder.append(&header, ABOUT).unwrap();
            }
            let error = PackFiles::unpack(&builder.into_inner().unwrap()).err().unwrap().to_string();
            assert!(error.contains(words), "{path}: {error}");
        }
    }

    #[test]
    fn a_pack_is_bounded() {
        let error = Gathered::default().add("rules/a", std::io::repeat(0)).unwrap_err();
        assert!(error.to_string().contains("64 MiB"));
        let mut gathered = Gathered::default();
        let refused = (0..=MAX_FILES).find(|number| gathered.add(&format!("rules/{number}"), ABOUT).is_err());
        assert_eq!(refused, Some(MAX_FILES));
    }
}
