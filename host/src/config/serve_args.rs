//! The flags of `agentsec serve`, and the [`Config`] of each run that a page starts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::flags::ServeFlags;
use super::model::NO_MODEL;
use super::settings::{Change, ConfigFrom, History};
use super::{Config, ListingArgs, Roots, Settings, Target, TextFile};
use crate::findings::Kind;

/// Where the page accepts findings if no setting names a baseline.
const DEFAULT_BASELINE: &str = "agentsec-baseline.json";

#[derive(Debug, Args)]
pub struct ServeArgs {
    /// The folders that the page may have read; nothing outside them is
    #[arg(value_name = "ROOT", default_value = ".")]
    roots: Vec<PathBuf>,

    /// Listen on this port of 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,

    /// Only print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,

    /// Let the page accept findings into a folder's baseline, which is the only file that it writes there
    #[arg(long)]
    allow_triage: bool,

    /// Let the page have an HTTPS git address or archive fetched and vetted
    #[arg(long)]
    allow_urls: bool,

    /// Read this TOML or YAML file, and not a folder's agentsec.toml, and accept all its keys
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    settings: ServeFlags,
}

/// What the user started the server with. A client can only choose a target and a job.
#[derive(Debug)]
pub struct Served {
    pub roots: Roots,
    pub model: Option<String>,
    pub saved_reports: Option<PathBuf>,
    pub allows_triage: bool,
    pub allows_urls: bool,
    named_file: Option<PathBuf>,
    flags: Settings,
}

impl ServeArgs {
    /// Tries the settings on the first root, so that most mistakes show at once.
    pub fn resolve(self) -> Result<Served> {
        let served = Served {
            roots: Roots::new(&self.roots)?,
            model: None,
            saved_reports: None,
            allows_triage: self.allow_triage,
            allows_urls: self.allow_urls,
            named_file: self.config,
            flags: self.settings.0,
        };
        let Config { model, saved_reports, offline, .. } = served.config(Kind::Scan, &served.roots.all()[0], true)?;
        ensure!(model.as_ref().is_none_or(|model| !model.dry_run), "a server cannot keep to `dry_run`; remove the key");
        ensure!(!(offline && served.allows_urls), "`--offline` lets nothing be fetched; leave out `--allow-urls`");
        Ok(Served { model: model.map(|model| model.name), saved_reports, ..served })
    }
}

impl Served {
    pub fn config(&self, kind: Kind, folder: &Path, uses_model: bool) -> Result<Config> {
        let flags = self.flags_for(kind, uses_model);
        if kind != Kind::Scan || !self.allows_triage {
            return self.roots.config(kind, folder, self.named_file.as_deref(), flags);
        }
        let (mut config, named) = self.without_baseline(folder, flags)?;
        // The page creates it with the first acceptance.
        let file = match &named {
            Some(named) => config.target.has(named).then(|| named.clone()),
            None => self.default_baseline(&config).filter(|file| is_plain(file)),
        };
        if named.is_none() && file.is_some() {
            config.notes.push(format!(
                "{DEFAULT_BASELINE} is the baseline; for `agentsec scan` to use it too, pass `--baseline`, or set \
                 `baseline` in agentsec.toml"
            ));
        }
        let baseline =
            file.map(|path| config.target.read_text(&path).map(|text| TextFile { path, text })).transpose()?;
        Ok(Config { baseline: baseline.filter(|file| !file.text.trim().is_empty()), ..config })
    }

    /// What is fetched is always someone else's code.
    pub fn for_url(&self, kind: Kind, url: &str, uses_model: bool) -> Result<Config> {
        // What the server's flags say of its folders' history and baseline is not about this code.
        let flags = Settings { untrusted: true, ..self.flags_for(kind, uses_model) };
        let flags = flags.without::<Change>().without::<History>().without::<ConfigFrom>();
        Ok(Config::without_baseline(kind, Target::of_url(url)?, self.named_file.as_deref(), flags)?.0)
    }

    /// For a threat model that reads no code. The current directory may lie outside the roots, so it is ignored.
    pub fn for_design(&self) -> Result<Config> {
        let flags = self.flags_for(Kind::ThreatModel, true);
        Config::of_kind(Kind::ThreatModel, Target::empty_in(&self.roots.all()[0])?, self.named_file.as_deref(), flags)
    }

    /// The file in which a folder's findings are accepted. It need not exist.
    pub fn baseline_of(&self, folder: &Path) -> Result<PathBuf> {
        let (config, named) = self.without_baseline(folder, self.flags_for(Kind::Scan, false))?;
        ensure!(
            config.target.revision.is_none(),
            "under `--config-from` the baseline is that of a commit, and cannot be changed; start the server without it"
        );
        let file = named.or_else(|| self.default_baseline(&config));
        file.context("untrusted code cannot have its own baseline; start the server with `--baseline FILE`")
    }

    pub fn for_routes(&self, folder: &Path) -> Result<Config> {
        self.for_listing(folder, ListingArgs::ROUTES_PLUGIN)?.listing_routes()
    }

    pub fn for_inventory(&self, folder: &Path) -> Result<Config> {
        self.for_listing(folder, ListingArgs::INVENTORY_PLUGIN)
    }

    /// With those of the server's flags that `agentsec routes` and `agentsec inventory` have too.
    fn for_listing(&self, folder: &Path, plugin: &str) -> Result<Config> {
        let Settings { exclude, specs, untrusted, plugins, offline, locked_down, cache_dir, .. } = self.flags.clone();
        let (scanners, model) = (vec![plugin.to_owned()], Some(NO_MODEL.to_owned()));
        let flags = Settings { scanners, model, exclude, specs, untrusted, plugins, ..Settings::default() };
        let (config, _) = self.without_baseline(folder, Settings { offline, locked_down, cache_dir, ..flags })?;
        Ok(Config { rules: Vec::new(), ..config })
    }

    fn flags_for(&self, kind: Kind, uses_model: bool) -> Settings {
        let mut flags = if kind == Kind::Scan { self.flags.clone() } else { self.flags.clone().for_other_jobs() };
        if !uses_model {
            flags.model = Some(NO_MODEL.to_owned());
        }
        flags
    }

    fn without_baseline(&self, folder: &Path, flags: Settings) -> Result<(Config, Option<PathBuf>)> {
        let target = Target::resolve(&[self.roots.locate(folder)?.1])?;
        Config::without_baseline(Kind::Scan, target, self.named_file.as_deref(), flags)
    }

    /// At the top of the project, or as near to that as the roots allow. Untrusted code must not accept its own findings.
    fn default_baseline(&self, Config { target, untrusted, .. }: &Config) -> Option<PathBuf> {
        let served = target.base.ancestors().take_while(|it| it.starts_with(&target.root) && self.roots.hold(it));
        served.last().filter(|_| !untrusted && target.revision.is_none()).map(|top| top.join(DEFAULT_BASELINE))
    }
}

fn is_plain(file: &Path) -> bool {
    file.symlink_metadata().is_ok_and(|it| it.is_file())
}
