//! Where a report goes: to stdout, and to the files that `--output` and `--also` name.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::Exit;
use crate::config::{Config, DataFormat, Destination, Format, Target};
use crate::findings::Report;
use crate::render;
use crate::source::{self, Draft};

/// `None` stands for stdout.
pub struct Output(Vec<(Format, Option<Draft>)>);

impl Output {
    /// Call it before the scan, so that a bad path wastes no work.
    pub fn open(config: &Config) -> Result<Self> {
        let own = draft(config.output.as_deref(), &config.target.root, "--output")?;
        Ok(Self([(config.format, own)].into_iter().chain(Self::copies(config)?.0).collect()))
    }

    /// All but the one that `--format` and `--output` ask for.
    pub fn copies(config: &Config) -> Result<Self> {
        let mut copies = Self::further(&config.also, config.output.as_deref(), &config.target.root)?;
        if config.tracking {
            copies
                .push((Format::Markdown, Some(tracking_file(&config.target).context("`--tracking` cannot be used")?)));
        }
        Ok(Self(copies))
    }

    fn further(also: &[Destination], output: Option<&Path>, root: &Path) -> Result<Vec<(Format, Option<Draft>)>> {
        let mut taken = vec![std::path::absolute(output.unwrap_or(Path::new("-")))?];
        let mut copies = Vec::new();
        for copy in also {
            let place = std::path::absolute(&copy.path)?;
            ensure!(
                !taken.contains(&place),
                "two formats would go to `{}`; give `--also` another",
                copy.path.display()
            );
            taken.push(place);
            copies.push((copy.format, draft(Some(&copy.path), root, "--also")?));
        }
        Ok(copies)
    }

    /// For a report that was read from a file, and so has no target.
    pub fn plain(format: Format, path: Option<&Path>, also: &[Destination]) -> Result<Self> {
        let root = Path::new(".").canonicalize()?;
        let own = (format, draft(path, &root, "--output")?);
        Ok(Self([own].into_iter().chain(Self::further(also, path, &root)?).collect()))
    }

    /// Writes all that it can, and gives the first error.
    pub fn write(self, report: &Report) -> io::Result<()> {
        let outcomes: Vec<_> = self.0.into_iter().map(|(format, file)| write(report, format, file)).collect();
        outcomes.into_iter().collect()
    }
}

/// Colours are stripped wherever they are not wanted. The other formats have none, and pass as they are.
fn write(report: &Report, format: Format, file: Option<Draft>) -> io::Result<()> {
    let render = |out: &mut dyn Write| render::write(report, format, out);
    match (file, format) {
        (Some(file), _) => unless_closed(file.write(|out| render::write_plain(report, format, out))),
        (None, Format::Text) => write_all(anstream::stdout(), render),
        (None, _) => write_all(io::stdout(), render),
    }
}

/// `None` stands for stdout.
pub fn draft(path: Option<&Path>, root: &Path, flag: &str) -> Result<Option<Draft>> {
    let draft = |path: &Path| {
        Draft::new(path, root).with_context(|| format!("cannot write to {}; check `{flag}`", path.display()))
    };
    path.filter(|path| path.as_os_str() != "-").map(draft).transpose()
}

/// Returns `exit`, but turns a pass into `Incomplete` if the result could not be written.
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

fn write_all(stream: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut stream = BufWriter::with_capacity(64 << 10, stream);
    unless_closed(write(&mut stream).and_then(|()| stream.flush()))
}

/// A reader that stops early, such as `head`, is no error.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// `.copilot-tracking/security/{date}/security-review-{scope}.md`
fn tracking_file(target: &Target) -> Result<Draft> {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let folder = target.root.join(".copilot-tracking/security").join(now.split('T').next().unwrap_or_default());
    let scope = match target.folder().as_str() {
        "." => target.root.file_name().unwrap_or_default().to_string_lossy().to_lowercase(),
        within => within.to_lowercase(),
    };
    let words: Vec<_> = scope.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    source::create_folder(&folder, &target.root)?;
    Draft::new(&folder.join(format!("security-review-{}.md", words.join("-"))), &target.root)
}
