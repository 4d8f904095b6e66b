//! Where the advisory database is, and the flags of `agentsec db update`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::PossibleValuesParser;
use etcetera::BaseStrategy;
use url::Url;

use super::{DataPath, PluginSpec, Settings, Target, UserFolders, user_settings};

/// The data grant that the database fills.
pub const OSV_GRANT: &str = "osv";
const REGISTRIES: [&str; 8] = ["crates.io", "Go", "Maven", "npm", "NuGet", "Packagist", "PyPI", "RubyGems"];
/// These are large, and only an image's bill of materials needs them.
const SYSTEMS: [&str; 3] = ["Alpine", "Debian", "Ubuntu"];

#[derive(Debug, Args)]
pub struct UpdateArgs {
    /// Where to keep the advisories [default: agentsec/osv, in the user's data folder]
    #[arg(long, value_name = "DIR", env = "AGENTSEC_OSV_DB")]
    osv_db: Option<PathBuf>,

    /// Download only these [default: all but Alpine, Debian and Ubuntu]
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true, default_values = REGISTRIES)]
    #[arg(value_parser = PossibleValuesParser::new(REGISTRIES.into_iter().chain(SYSTEMS)), hide_default_value = true)]
    ecosystems: Vec<String>,

    /// Where ECOSYSTEM/all.zip is served
    #[arg(long, default_value = "https://osv-vulnerabilities.storage.googleapis.com")]
    url: Url,

    /// Trust the certificates in this PEM file, besides the system's
    #[arg(long, value_name = "FILE", env = "AGENTSEC_CA_FILE")]
    ca_file: Option<PathBuf>,

    /// Connect to nothing but loopback
    #[arg(long)]
    offline: bool,
}

/// What to download, and where to.
pub struct Update {
    pub folder: PathBuf,
    pub ecosystems: Vec<&'static str>,
    pub url: Url,
    pub ca_file: Option<PathBuf>,
    pub offline: bool,
}

impl UpdateArgs {
    pub fn resolve(self) -> Result<Update> {
        let (user, _) = user_settings(UserFolders::locate().as_ref())?;
        let folder = self.osv_db.or(user.osv_db).or_else(usual_folder);
        let is_named = |known: &&str| self.ecosystems.iter().any(|named| named.eq_ignore_ascii_case(known));
        Ok(Update {
            folder: folder.context("there is no home folder to keep the advisories in; pass `--osv-db`")?,
            ecosystems: REGISTRIES.into_iter().chain(SYSTEMS).filter(is_named).collect(),
            url: self.url,
            ca_file: self.ca_file.or(user.ca_file),
            offline: self.offline || user.offline,
        })
    }
}

/// The one that the user named, or else the one that was downloaded, unless `plugins.toml` grants another.
pub fn find(settings: &Settings, target: &Target, plugins: &[PluginSpec]) -> Result<Option<DataPath>> {
    let is_filled = |folder: &PathBuf| folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    // A target that is vetted must not supply the advisories against itself.
    let is_usable = |folder: &PathBuf| is_filled(folder) && !(settings.untrusted && target.contains(folder));
    let is_granted = plugins.iter().any(|plugin| plugin.data.contains_key(OSV_GRANT));
    let folder = settings.osv_db.clone().or_else(|| usual_folder().filter(|folder| !is_granted && is_usable(folder)));
    folder.map(|folder| DataPath::rooted(&folder, target).context("`--osv-db` cannot be used")).transpose()
}

fn usual_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("agentsec/osv"))
}
