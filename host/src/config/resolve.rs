//! Lays the flags over the files, and checks the settings that come of it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{
    Config, DataPath, Fetching, ModelConfig, Overrides, RULES_GRANT, Revision, RuleIds, SPECS_GRANT, Settings,
    Severities, Target, TextFile, UserFolders, cache, database, file, plugins, scope, user_settings, yaml,
};
use crate::findings::{Confidence, FailOn, Kind, Scope};

const DEFAULT_MAX_FILE_SIZE: u64 = 10 << 20;
/// Offsets in the plugin contract have 32 bits, and decoding can triple a file's size.
const LARGEST_MAX_FILE_SIZE: u64 = 1 << 30;

impl Config {
    pub(super) fn for_target(target: Target, named_file: Option<&Path>, flags: Settings) -> Result<Self> {
        Self::of_kind(Kind::Scan, target, named_file, flags)
    }

    /// For a command about plugins. The target's config is ignored, and the user's only says where plugins are.
    pub(super) fn for_plugins(target: Target, flags: Settings) -> Result<Self> {
        let folders = UserFolders::locate();
        let (Settings { plugins, cache_dir, osv_db, offline, locked_down, threads, .. }, _) =
            user_settings(folders.as_ref())?;
        let user = Settings { plugins, cache_dir, osv_db, offline, locked_down, threads, ..Settings::default() };
        Self::of_settings(Kind::Scan, target, Settings { untrusted: true, ..flags.over(user) }, false, folders)
    }

    pub(super) fn of_kind(kind: Kind, target: Target, named_file: Option<&Path>, flags: Settings) -> Result<Self> {
        let (config, baseline) = Self::without_baseline(kind, target, named_file, flags)?;
        let baseline = baseline.map(|path| TextFile::of_baseline(path, &config.target)).transpose()?.flatten();
        Ok(Self { baseline, ..config })
    }

    /// Leaves the baseline unread, since it may not exist yet, and gives its path.
    pub(super) fn without_baseline(
        kind: Kind,
        mut target: Target,
        named_file: Option<&Path>,
        flags: Settings,
    ) -> Result<(Self, Option<PathBuf>)> {
        let folders = UserFolders::locate();
        let (user, user_files) = user_settings(folders.as_ref())?;

        let mut notes = Vec::new();
        if let Some(name) = &flags.config_from {
            let revision = Revision::open(&target.root, name)?;
            notes.push(format!("the configuration and the suppressions are those of commit {}", revision.commit));
            target.revision = Some(Arc::new(revision));
        }
        let project = match named_file {
            Some(path) => file::parse_trusted(path, &target.read_text(path)?)?,
            None if flags.untrusted || user.untrusted || target.remote.is_some() => Settings::default(),
            None => {
                yaml::warn_of_found(&target, &user_files);
                file::read_found(&target, &mut notes)?
            }
        };
        let adds_rules = !flags.rules.is_empty();
        let from_files = project.over(user);
        let mut settings = flags.over(if kind == Kind::Scan { from_files } else { from_files.for_other_jobs() });
        let baseline = settings.baseline.take();
        Ok((Self { notes, ..Self::of_settings(kind, target, settings, adds_rules, folders)? }.open_packs()?, baseline))
    }

    /// `adds_rules` says that `--rules` was on the command line.
    fn of_settings(
        kind: Kind,
        target: Target,
        mut settings: Settings,
        adds_rules: bool,
        folders: Option<UserFolders>,
    ) -> Result<Self> {
        target.remote.iter().try_for_each(|remote| remote.admit(&settings))?;
        let scope = scope::resolve(&mut settings, adds_rules)?;

        let max_file_size = settings.max_file_size.map_or(DEFAULT_MAX_FILE_SIZE, |size| size.0);
        ensure!(max_file_size <= LARGEST_MAX_FILE_SIZE, "`--max-file-size` is too large; give at most 1GiB");
        let model = ModelConfig::resolve(&settings, &target, folders.as_ref())?;
        ensure!(
            model.is_none() || scope != Scope::History,
            "a model cannot review `--git-history`, since it reads only today's files; pass `--model none`"
        );
        let saved_reports = folders.as_ref().filter(|_| !settings.no_save).map(|folders| folders.reports.clone());
        let cache_dir = settings.cache_dir.clone().or_else(|| folders.map(|folders| folders.cache));
        let cache_dir = cache_dir.filter(|folder| cache::is_safe(folder, &target));
        let (plugins, packs) = plugins::resolve(&settings, &target, cache_dir.as_deref())?;
        let osv_db = database::find(&settings, &target, &plugins)?;
        let data = |flag: &str, paths: &[PathBuf]| {
            let paths = paths.iter().map(|path| DataPath::as_typed(path, &target));
            paths.collect::<Result<_>>().with_context(|| format!("`--{flag}` cannot be used"))
        };

        Ok(Self {
            kind,
            artifacts: None,
            fetching: Fetching::resolve(&settings),
            download: None,
            saved_reports,
            plugins,
            packs,
            has_all_plugins: settings.scanners.is_empty() && settings.skip_scanners.is_empty(),
            plugins_file: settings.plugins,
            osv_db,
            scope,
            diff: settings.diff,
            rules: data(RULES_GRANT, &settings.rules)?,
            specs: data(SPECS_GRANT, &settings.specs)?,
            builtin_rules: !settings.no_builtin_rules,
            imports: settings.import_sarif,
            only: settings.files.iter().map(|file| target.locate(file)).collect::<Result<_>>()?,
            also: settings.also,
            baseline: None,
            earlier: None,
            shard: settings.shard,
            tracking: settings.tracking,
            progress: settings.progress.unwrap_or_default(),
            disabled_rules: RuleIds(settings.disable_rules.into_iter().collect()),
            severities: Severities(settings.severity),
            overrides: Overrides::new(settings.overrides, &target)?,
            exclude: settings.exclude,
            max_file_size,
            min_confidence: settings.min_confidence.unwrap_or(Confidence::Medium),
            fail_on: settings.fail_on.unwrap_or(if kind == Kind::Scan { FailOn::default() } else { FailOn::Never }),
            allow_incomplete: settings.allow_incomplete,
            untrusted: settings.untrusted,
            offline: settings.offline,
            maps: model.is_some() && kind == Kind::Scan,
            model,
            format: settings.format.unwrap_or_default(),
            output: settings.output,
            threads: settings
                .threads
                .or_else(|| std::thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get),
            stats: settings.stats,
            cache_dir,
            notes: Vec::new(),
            target,
        })
    }
}

impl TextFile {
    /// The change that first adds a baseline must be scanned too, and a missing one loosens nothing.
    fn of_baseline(path: PathBuf, target: &Target) -> Result<Option<Self>> {
        if let Some((revision, _)) = target.in_revision(&path).filter(|_| !target.has(&path)) {
            tracing::warn!("`{}` has no {}, so no finding is accepted", revision.name, path.display());
            return Ok(None);
        }
        Ok(Some(Self { text: target.read_text(&path).context("`--baseline` cannot be used")?, path }))
    }
}
