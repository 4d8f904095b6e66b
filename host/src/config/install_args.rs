//! The flags of the `agentsec plugin` commands that install and show plugins.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{Config, Settings, Target, UserFolders, plugins, user_settings};

#[derive(Debug, Args)]
pub struct InstallArgs {
    /// The plugins.toml to work on; `add`, `update` and `remove` take the one in the current directory unless told otherwise
    #[arg(long, value_name = "FILE")]
    pub plugins: Option<PathBuf>,

    /// Connect to nothing but loopback, and void every plugin's network grant
    #[arg(long)]
    offline: bool,

    /// Trust the certificates in this PEM file, besides the system's
    #[arg(long, value_name = "FILE", env = "AGENTSEC_CA_FILE")]
    ca_file: Option<PathBuf>,

    /// Where to keep downloaded and compiled plugins [default: agentsec, in the user's cache folder]
    #[arg(long, value_name = "DIR", env = "AGENTSEC_CACHE_DIR")]
    cache_dir: Option<PathBuf>,
}

#[derive(Debug, Default, Args)]
pub struct AddArgs {
    /// A component, a pack's folder or archive, an https:// URL, or a reference such as oci://registry.example/team/name:1.0
    pub source: String,

    /// Its name in flags and reports [default: the one that it gives itself]
    #[arg(long)]
    pub name: Option<String>,

    /// Refuse it unless it has this digest
    #[arg(long, value_name = "DIGEST", value_parser = plugins::digest)]
    pub sha256: Option<String>,

    /// Refuse it, now and at every scan, unless this minisign public key has signed it; or the key's file
    #[arg(long, value_name = "KEY")]
    pub key: Option<String>,

    /// Grant this, and not what it asks for; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub read: Vec<String>,

    /// Let it read credential files too, such as .env and private keys
    #[arg(long)]
    pub read_credentials: bool,

    /// Change the source and the digest of a plugin or a pack that the file already has
    #[arg(long)]
    pub replace: bool,
}

/// Every plugin and pack that is enabled, whichever of them a scan would choose, and nothing to scan.
pub struct Installation {
    pub config: Config,
    pub ca_file: Option<PathBuf>,
}

impl InstallArgs {
    /// For a command that edits it.
    pub fn file(&self) -> PathBuf {
        self.plugins.clone().unwrap_or_else(|| plugins::NAME.into())
    }

    /// Leaves the plugins file unread, for a command that writes it or has no use for it.
    pub fn without_plugins(self) -> Result<Installation> {
        let (user, _) = user_settings(UserFolders::locate().as_ref())?;
        let Self { offline, ca_file, cache_dir, .. } = self;
        let flags = Settings { offline, cache_dir, ..Settings::default() };
        let config = Config { untrusted: false, ..Config::for_plugins(Target::empty()?, flags)? };
        Ok(Installation { config, ca_file: ca_file.or(user.ca_file) })
    }

    pub fn resolve(mut self) -> Result<Installation> {
        let named = self.plugins.take();
        let mut installation = self.without_plugins()?;
        let config = &mut installation.config;
        config.plugins_file = named.or(config.plugins_file.take());
        let settings =
            Settings { plugins: config.plugins_file.clone(), offline: config.offline, ..Settings::default() };
        (config.plugins, config.packs) = plugins::resolve(&settings, &config.target, config.cache_dir.as_deref())?;
        Ok(installation)
    }
}
