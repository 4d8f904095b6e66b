//! Chooses the gitleaks configuration that a scan uses.

use agentsec_sdk::{Context, Result, Setup, bail, files};
use serde::Deserialize;
use serde_json::Value;

/// The data grant for a file outside the target.
pub const GRANT: &str = "gitleaks";
const USUAL_PATH: &str = ".gitleaks.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    gitleaks: Option<Value>,
}

pub enum Source {
    /// Neither a configuration nor `.gitleaksignore` is wanted.
    Off,
    None,
    /// The user named this file of a target that is not trusted.
    Refused(String),
    File(ConfigFile),
}

pub struct ConfigFile {
    pub path: String,
    pub text: String,
    /// Otherwise it is in the data grant.
    pub is_in_target: bool,
}

impl ConfigFile {
    /// The file that its `extend.path` names. gitleaks starts from the folder that it runs in, and not from this file's.
    /// Here that is the target's root, or first the granted folder if this file is there.
    pub fn extended(&self, written: &str, setup: &Setup) -> Result<Self> {
        let path = within_root(written).context("it leads out of the target; copy the file into it")?;
        if !self.is_in_target {
            match files::read_data_text(GRANT, &path) {
                Ok(text) => return Ok(Self { path, text, is_in_target: false }),
                Err(files::Error::NotFound) if !setup.is_untrusted() => {}
                Err(error) => bail!("{} in the `gitleaks` data grant; grant a folder that has both", explain(error)),
            }
        }
        match files::read_text(&path) {
            Ok(text) => Ok(Self { path, text, is_in_target: true }),
            Err(error) => bail!("{}; the path starts at the target's root", explain(error)),
        }
    }
}

/// With `/` between its names, and no `.` or `..`.
fn within_root(path: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            _ => names.push(name),
        }
    }
    (!path.starts_with(['/', '\\']) && !path.contains(':')).then(|| names.join("/"))
}

impl Source {
    pub fn choose(setup: &Setup) -> Result<Self> {
        let path = match setup.config::<Config>()?.gitleaks {
            Some(Value::String(_)) if setup.has_data(GRANT) => {
                bail!("`gitleaks` is both in `config` and in `data`; remove one of them")
            }
            Some(Value::String(path)) => Some(path.trim_start_matches("./").to_owned()),
            None | Some(Value::Bool(_)) if setup.has_data(GRANT) => return granted(),
            Some(Value::Bool(false)) => return Ok(Self::Off),
            None | Some(Value::Bool(true)) => None,
            Some(_) => bail!("`gitleaks` in `config` must be a path in the target, or false"),
        };
        if setup.is_untrusted() || setup.is_masking() {
            return Ok(path.map_or(Self::None, Self::Refused));
        }
        let is_named = path.is_some();
        let path = path.unwrap_or_else(|| USUAL_PATH.to_owned());
        match files::read_text(&path) {
            Ok(text) => Ok(Self::File(ConfigFile { path, text, is_in_target: true })),
            Err(files::Error::NotFound | files::Error::Denied) if !is_named => Ok(Self::None),
            Err(error) => bail!(
                "cannot read the gitleaks configuration `{path}`: {}. Name a file in the target with \
                 `config = {{ gitleaks = PATH }}`, or one outside it with `data = {{ gitleaks = PATH }}`",
                explain(error)
            ),
        }
    }
}

fn granted() -> Result<Source> {
    let mut paths = files::glob_data(GRANT, "**").context("cannot list the `gitleaks` data grant")?;
    if paths.len() > 1 {
        paths.retain(|(path, _)| path.trim_start_matches('.') == "gitleaks.toml");
    }
    let [(path, _)] = &paths[..] else {
        bail!("the `gitleaks` data grant must name one file, or a folder that has a `gitleaks.toml`")
    };
    match files::read_data_text(GRANT, path) {
        Ok(text) => Ok(Source::File(ConfigFile { path: path.clone(), text, is_in_target: false })),
        Err(error) => bail!("cannot read `{path}` in the `gitleaks` data grant: {}", explain(error)),
    }
}

pub fn explain(error: files::Error) -> &'static str {
    match error {
        files::Error::Denied => "the plugin may not read it",
        files::Error::NotFound => "there is no such file",
        files::Error::Invalid => "the path is not valid",
        files::Error::TooLarge => "it is too large",
        files::Error::NotText => "it is not text",
        files::Error::Io => "reading failed",
    }
}
