//! Where a report goes: to stdout, or to the file that `--output` names.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::SystemTime;

use anstream::AutoStream;
use anyhow::{Context, Result};

use super::Exit;
use crate::config::{Config, DataFormat, Format, Target};
use crate::findings::Report;
use crate::{render, source};

pub struct Output {
    format: Format,
    file: Option<File>,
    /// Takes the Markdown report too.
    tracking: Option<File>,
}

impl Output {
    /// Call it before the scan, so that a bad path wastes no work.
    pub fn open(config: &Config) -> Result<Self> {
        let file = create(config.output.as_deref(), &config.target.root)?;
        let tracking = config.tracking.then(|| tracking_file(&config.target).context("`--tracking` cannot be used"));
        Ok(Self { format: config.format, tracking: tracking.transpose()?, file })
    }

    /// For a report that was read from a file, and so has no target.
    pub fn plain(format: Format, path: Option<&Path>) -> Result<Self> {
        let here = Path::new(".").canonicalize()?;
        Ok(Self { format, file: create(path, &here)?, tracking: None })
    }

    pub fn write(self, report: &Report) -> io::Result<()> {
        // Colours are stripped wherever they are not wanted. The other formats have none, and pass as they are.
        let stream: Box<dyn Write> = match (self.file, self.format) {
            (Some(file), Format::Text) => Box::new(AutoStream::never(file)),
            (Some(file), _) => Box::new(file),
            (None, Format::Text) => Box::new(anstream::stdout()),
            (None, _) => Box::new(io::stdout()),
        };
        let tracked = self.tracking.map(|file| write_all(file, |out| render::write(report, Format::Markdown, out)));
        write_all(stream, |out| render::write(report, self.format, out)).and(tracked.unwrap_or(Ok(())))
    }
}

/// `None` stands for stdout.
fn create(path: Option<&Path>, root: &Path) -> Result<Option<File>> {
    let create = |path: &Path| {
        source::create_file(path, root).with_context(|| format!("cannot write to {}; check `--output`", path.display()))
    };
    path.filter(|path| path.as_os_str() != "-").map(create).transpose()
}

/// Gives `exit`, unless that would be a pass that nobody was told of.
pub fn print(format: DataFormat, exit: Exit, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Exit {
    let written = match format {
        DataFormat::Text => write_all(anstream::stdout(), write),
        DataFormat::Json => write_all(io::stdout(), write),
    };
    match written.inspect_err(|error| tracing::error!("cannot write the result: {error}")) {
        Err(_) if exit == Exit::Passed => Exit::Incomplete,
        _ => exit,
    }
}

/// A reader that stops early, such as `head`, is no error.
fn write_all(stream: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut stream = BufWriter::with_capacity(64 << 10, stream);
    match write(&mut stream).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// `.copilot-tracking/security/{date}/security-review-{scope}.md`
fn tracking_file(target: &Target) -> Result<File> {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let folder = target.root.join(".copilot-tracking/security").join(now.split('T').next().unwrap_or_default());
    let scope = match target.folder().as_str() {
        "." => target.root.file_name().unwrap_or_default().to_string_lossy().to_lowercase(),
        within => within.to_lowercase(),
    };
    let words: Vec<_> = scope.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    source::create_folder(&folder, &target.root)?;
    source::create_file(&folder.join(format!("security-review-{}.md", words.join("-"))), &target.root)
}
