//! A file that takes the place of an earlier one only once it is whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};

use super::write::within;

pub struct Draft(Place);

enum Place {
    Replaced {
        folder: Dir,
        name: PathBuf,
    },
    /// A pipe or a device, or a file in a folder that takes no new ones.
    Direct(File),
}

impl Draft {
    /// Fails now if the file could not be written later. Under `root`, the target's, no link is followed.
    pub fn new(path: &Path, root: &Path) -> Result<Self> {
        let Some(within) = within(path, root)? else { return Self::outside(path) };
        let root = Dir::open_ambient_dir(root, ambient_authority())?;
        let is_plain = root.symlink_metadata(&within).map_or(true, |metadata| metadata.is_file());
        ensure!(is_plain, "the target has a link, a folder or a special file of that name");
        Self::in_folder(root.open_dir(Path::new(".").join(&within).parent().unwrap_or(Path::new(".")))?, &within)
    }

    /// For a file whose content must never be lost: it is not written at all where it could only be written in place.
    pub fn atomic(within: &Path, root: &Path) -> Result<Self> {
        let name = PathBuf::from(within.file_name().context("that is not the name of a file")?);
        let root = Dir::open_ambient_dir(root, ambient_authority())?;
        let folder = root.open_dir(Path::new(".").join(within).parent().unwrap_or(Path::new(".")))?;
        Ok(Self(Place::Replaced { folder, name }))
    }

    fn outside(path: &Path) -> Result<Self> {
        if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(Self(Place::Direct(File::create(path)?)));
        }
        let path = std::path::absolute(path)?;
        Self::in_folder(Dir::open_ambient_dir(path.parent().unwrap_or(&path), ambient_authority())?, &path)
    }

    fn in_folder(folder: Dir, path: &Path) -> Result<Self> {
        let name = PathBuf::from(path.file_name().context("that is not the name of a file")?);
        let Ok((trial, _)) = scratch(&folder) else { return Ok(Self(Place::Direct(folder.create(name)?.into_std()))) };
        folder.remove_file(trial)?;
        Ok(Self(Place::Replaced { folder, name }))
    }

    pub fn write(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let fill = |file: &File| {
            let mut stream = BufWriter::with_capacity(64 << 10, file);
            write(&mut stream).and_then(|()| stream.flush())
        };
        let (folder, name) = match self.0 {
            Place::Direct(file) => return fill(&file),
            Place::Replaced { folder, name } => (folder, name),
        };
        let (scratch, file) = scratch(&folder)?;
        let earlier = folder.metadata(&name).ok();
        let written = earlier
            .map_or(Ok(()), |earlier| folder.set_permissions(&scratch, earlier.permissions()))
            .and_then(|()| fill(&file))
            // Some file systems tell of a full disk only here.
            .and_then(|()| file.sync_all())
            .and_then(|()| folder.rename(&scratch, &folder, &name));
        written.or_else(|error| folder.remove_file(&scratch).and(Err(error)))
    }
}

fn scratch(folder: &Dir) -> io::Result<(String, File)> {
    let name = format!(".agentsec-{:016x}.tmp", fastrand::u64(..));
    let file = folder.open_with(&name, OpenOptions::new().write(true).create_new(true))?;
    Ok((name, file.into_std()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_earlier_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let (root, path) = (folder.path().canonicalize().unwrap(), folder.path().join("report.json"));
        for root in [root.as_path(), Path::new("/elsewhere")] {
            Draft::new(&path, root).unwrap().write(|out| out.write_all(b"earlier")).unwrap();

            let half =
                |out: &mut dyn Write| out.write_all(&[b'x'; 1 << 20]).and(Err(io::ErrorKind::StorageFull.into()));
            let error = Draft::new(&path, root).unwrap().write(half).unwrap_err();

            assert_eq!(error.kind(), io::ErrorKind::StorageFull);
            assert_eq!(std::fs::read_to_string(&path).unwrap(), "earlier");
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }
}
