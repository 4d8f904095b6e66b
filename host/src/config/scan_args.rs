//! The arguments of `agentsec scan`.

use std::path::PathBuf;

use clap::Args;

use super::flags::ScanFlags;
use super::installed::Installed;

#[derive(Debug, Args)]
pub struct ScanArgs {
    /// Files and folders to scan; with --untrusted, also zip, tar and tar.gz archives, such as a wheel or an npm pack,
    /// or the https:// URL of one archive or git repository
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub installed: Installed,

    /// Read this TOML or YAML file, and not the target's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// List the plugins that would run, and scan nothing
    #[arg(long)]
    pub list_scanners: bool,

    /// Does nothing, since a review is always parallel
    #[arg(long, hide = true)]
    pub parallel: bool,

    #[command(flatten)]
    pub flags: ScanFlags,
}
