//! Writes a new plugin's project from the template.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::project::Manifest;
use super::{Language, wit};
use crate::config::{PluginSpec, is_name};

const SDK: &str = "agentsec-sdk";
/// The files that are the same in every language.
const SHARED: [(&str, &str); 2] = [
    ("fixtures/client.py", include_str!("template/client.py")),
    ("plugins.toml", include_str!("template/plugins.toml")),
];

/// Makes the folder `name` in the current directory. `sdk` is a path or a git URL.
pub fn create(name: &str, language: Language, sdk: Option<&str>) -> Result<()> {
    // It must also do for a package, and for a repository in a registry.
    let is_portable = name.starts_with(|it: char| it.is_ascii_lowercase())
        && name.ends_with(|it: char| it.is_ascii_alphanumeric())
        && !name.contains(|it: char| it.is_ascii_uppercase());
    ensure!(
        is_name(name) && is_portable,
        "`{name}` is not a valid name; use up to 32 lower-case letters and digits, as in `no-plain-http`"
    );
    ensure!(PluginSpec::builtin(name).is_err() && name != SDK, "`{name}` is a part of agentsec; choose another name");
    ensure!(sdk.is_none() || language == Language::Rust, "`--sdk` is only for Rust; leave it out");
    let (dependency, wit_version) = (dependency(sdk)?, wit::version()?);

    match fs::create_dir(name) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!("{name} already exists; choose another name"),
        made => made.with_context(|| format!("cannot make the folder {name}"))?,
    }
    for (path, text) in language.layout().template.iter().chain(&SHARED) {
        let text = text.replace("{{name}}", name).replace("{{wit_version}}", wit_version);
        write(&Path::new(name).join(path), &text.replace("{{sdk}}", &dependency))?;
    }
    Ok(())
}

/// Makes the file's folder too.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Where cargo finds the SDK, as a TOML value.
fn dependency(sdk: Option<&str>) -> Result<String> {
    let (key, value) = match sdk {
        None => return Ok(toml::Value::from(env!("CARGO_PKG_VERSION")).to_string()),
        Some(url) if url.contains("://") => ("git", url.to_owned()),
        Some(path) => {
            let mut folders = [Path::new(path).to_owned(), Path::new(path).join("sdk")].into_iter();
            let manifest = |folder: &Path| Manifest::read(&folder.join("Cargo.toml"), Language::Rust);
            let folder = folders.find(|folder| manifest(folder).is_ok_and(|it| it.name == SDK)).with_context(|| {
                format!("`--sdk {path}` holds no {SDK}; name a checkout of agentsec, or its https:// or ssh:// URL")
            })?;
            ("path", folder.canonicalize()?.to_str().context("the path of `--sdk` is not UTF-8")?.to_owned())
        }
    };
    Ok(format!("{{ {key} = {} }}", toml::Value::from(value)))
}
