//! Keeps reports in the user's data folder, lists them, and reads any JSON report back.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::config::{self, Format, Target};
use crate::findings::{Report, SavedReport, Stamp};
use crate::render;

const LONGEST_TARGET_NAME: usize = 40;

/// What the name of a saved report's file says.
struct Name<'a> {
    id: &'a str,
    day: String,
    clock: String,
    target: &'a str,
}

impl<'a> Name<'a> {
    fn of(path: &'a Path) -> Option<Self> {
        let id = path.file_name()?.to_str()?.strip_suffix(".json")?;
        let [date, time, _, target] = id.splitn(4, '-').collect::<Vec<_>>().try_into().ok()?;
        let day = [date.get(..4)?, date.get(4..6)?, date.get(6..)?].join("-");
        let clock = [time.get(..2)?, time.get(2..4)?, time.get(4..)?].join(":");
        humantime::parse_rfc3339(&format!("{day}T{clock}Z")).is_ok().then_some(Self { id, day, clock, target })
    }
}

/// Gives the report's id, `DATE-TIME-RANDOM-TARGET`. Reports hold no time and no folder, so the name has those.
pub fn save(report: &Report, target: &Target, folder: &Path) -> Result<String> {
    config::create_private(folder)?;
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(['-', ':', 'Z'], "");
    let name = match (&target.remote, report.stamp.target.as_deref()) {
        (Some(remote), Some(masked)) if masked.contains(remote.name()) => remote.name().to_owned(),
        (Some(_), _) => "download".to_owned(),
        (None, None) => "design".to_owned(),
        (None, Some("~")) => "home".to_owned(),
        (None, Some(path)) => path.rsplit('/').next().unwrap_or(path).to_owned(),
    };
    let name = name.chars().take(LONGEST_TARGET_NAME).map(|it| if it.is_alphanumeric() { it } else { '-' });
    let id = format!("{}-{:06x}-{}", time.replace('T', "-"), fastrand::u32(..1 << 24), String::from_iter(name));

    let mut file = BufWriter::new(tempfile::NamedTempFile::new_in(folder)?);
    render::write(report, Format::Json, &mut file)?;
    file.flush()?;
    file.into_inner()?.persist_noclobber(path_of(&id, folder))?;
    Ok(id)
}

/// The newest first. A file that cannot be read is listed with the reason.
pub fn list(folder: &Path) -> Result<Vec<SavedReport>> {
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let mut reports: Vec<_> = entries.iter().filter_map(|entry| describe(&entry.path())).collect();
    reports.sort_by(|a, b| b.id.cmp(&a.id));
    Ok(reports)
}

pub fn path_of(id: &str, folder: &Path) -> PathBuf {
    folder.join(format!("{id}.json"))
}

pub fn read(path: &Path) -> Result<Report> {
    #[derive(Deserialize)]
    struct Header {
        format_version: u32,
    }

    let shown = path.display();
    let parsed = parse::<Report>(path).with_context(|| format!("cannot read {shown}; check the path"))?;
    // A later format is the likeliest reason why a report does not parse. A pipe cannot be read twice.
    let header = || path.is_file().then(|| parse::<Header>(path).ok()?.ok()).flatten();
    let format = parsed.as_ref().map_or_else(|_| header().map_or(0, |it| it.format_version), |it| it.format_version);
    ensure!(
        format <= Report::FORMAT_VERSION,
        "{shown} has format {format}, and this agentsec reads up to {}; upgrade it",
        Report::FORMAT_VERSION
    );
    let mut report =
        parsed.with_context(|| format!("{shown} is not a report that agentsec wrote with `--format json`"))?;
    report.finish();
    if let Some(Name { day, target, .. }) = Name::of(path) {
        report.stamp = Stamp { target: Some(target.to_owned()).filter(|it| !it.is_empty()), date: day.parse().ok() };
    }
    Ok(report)
}

/// The text of a report is larger than the report, so it is parsed as it is read, unless it must be decoded first.
fn parse<T: DeserializeOwned>(path: &Path) -> io::Result<serde_json::Result<T>> {
    let mut file = BufReader::with_capacity(64 << 10, File::open(path)?);
    if file.fill_buf()?.starts_with(b"{") {
        return Ok(serde_json::from_reader(file));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(serde_json::from_str(&config::decode(&bytes)))
}

/// `None` if the file's name is not one that [`save`] gives.
fn describe(path: &Path) -> Option<SavedReport> {
    let Name { id, day, clock, target } = Name::of(path)?;
    let report = read(path);
    Some(SavedReport {
        id: id.to_owned(),
        file: path.display().to_string(),
        time: format!("{day}T{clock}Z"),
        target: target.to_owned(),
        kind: report.as_ref().ok().map(|report| report.kind),
        model: report.as_ref().ok().and_then(|report| Some(report.review.as_ref()?.model.clone())),
        outcome: report.map_or_else(|error| format!("{error:#}"), |report| render::outcome(&report)),
    })
}
