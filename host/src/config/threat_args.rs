//! The flags of `agentsec threat-model`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::flags::JobFlags;
pub use super::threat_inputs::{Description, FollowUp, Picture};
use super::{Config, Settings, Target};
use crate::findings::threats::AppType;
use crate::findings::{Kind, Report};

#[derive(Debug, Args)]
pub struct ThreatArgs {
    /// Files and folders, or the https:// URL of one git repository or archive, which implies --untrusted
    /// [default: ., but no code beside --description or --image]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Model the design that this text describes, and read no code
    #[arg(long, value_name = "FILE", conflicts_with_all = ["paths", "files"])]
    pub description: Option<PathBuf>,

    /// Send this PNG, JPEG or WebP diagram to the model, unmasked; may be repeated
    #[arg(long, value_name = "FILE")]
    pub image: Vec<PathBuf>,

    /// Start from this threat model, which is a JSON report or the id of a saved one, and answer --follow-up
    #[arg(long, value_name = "REPORT", requires = "follow_up")]
    pub revise: Option<PathBuf>,

    /// A question about the threat model of --revise, or a correction of it
    #[arg(long, value_name = "TEXT", requires = "revise", allow_hyphen_values = true)]
    pub follow_up: Option<String>,

    /// Treat the application as this type, whatever the model makes of it
    #[arg(long, value_name = "TYPE")]
    pub app_type: Option<AppType>,

    /// Send the pictures and follow the model's plan without asking
    #[arg(short, long)]
    pub yes: bool,

    /// Read this TOML or YAML file, and not the target's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    #[command(flatten)]
    pub settings: JobFlags,
}

/// What only a threat model is told.
#[derive(Debug, Default)]
pub struct ThreatOptions {
    pub app_type: Option<AppType>,
    pub description: Option<Description>,
    pub pictures: Vec<Picture>,
    pub follow_up: Option<FollowUp>,
}

impl ThreatArgs {
    /// `earlier` is the report that `--revise` names.
    pub fn resolve(self, earlier: Option<&Report>) -> Result<(Config, ThreatOptions)> {
        let follow_up = earlier.zip(self.follow_up.as_deref()).map(|(earlier, text)| FollowUp::new(earlier, text));
        let follow_up = follow_up.transpose().context("`--revise` cannot be used")?;
        let target = self.target(follow_up.as_ref())?;
        let description = self.description.map(|path| Description::read(&path, &target.root));
        let description = description.transpose().context("`--description` cannot be used")?;
        let pictures = self.image.iter().map(|path| Picture::read(path, &target.root));
        let pictures = pictures.collect::<Result<_>>().context("`--image` cannot be used")?;

        let flags = self.settings.0;
        let untrusted = flags.untrusted || target.remote.is_some() || earlier.is_some_and(|report| report.untrusted);
        let config =
            Config::of_kind(Kind::ThreatModel, target, self.config.as_deref(), Settings { untrusted, ..flags })?;
        Ok((config, ThreatOptions { app_type: self.app_type, description, pictures, follow_up }))
    }

    /// No code is sent beside a design unless the user names it.
    fn target(&self, follow_up: Option<&FollowUp>) -> Result<Target> {
        let names_code = !self.paths.is_empty() || !self.settings.0.files.is_empty();
        let reads_code = match follow_up {
            Some(follow_up) => follow_up.reads_code(),
            None => names_code || self.description.is_none() && self.image.is_empty(),
        };
        if !reads_code {
            ensure!(!names_code, "that threat model was made from no code; leave out the paths, or make a new one");
            return Target::empty();
        }
        ensure!(self.description.is_none(), "that threat model was made from code; leave out `--description`");
        if !self.paths.is_empty() {
            return Target::of_paths_or_url(&self.paths);
        }
        // A report may come from anyone, so it cannot have a URL fetched.
        if let Some(url) = follow_up.and_then(|it| it.earlier.url.as_ref()) {
            bail!("that threat model was made from {url}; name that URL again, or the path of a copy");
        }
        Target::resolve(&[".".into()])
    }
}
