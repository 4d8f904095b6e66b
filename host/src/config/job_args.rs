//! The flags that other commands share with `scan`.

use std::marker::PhantomData;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::Settings;

/// Names the settings that only a scan has, once for the command line and the files.
macro_rules! only_for_scans {
    ($($key:ident),*) => {
        const ONLY_FOR_SCANS: &[&str] = &[$(stringify!($key)),*];

        impl Settings {
            /// A file's `fail_on` is a gate for findings, and would surprise in another job.
            pub(super) fn for_other_jobs(self) -> Self {
                Self { $($key: Default::default(),)* fail_on: None, ..self }
            }
        }
    };
}
only_for_scans!(
    baseline,
    config_from,
    shard,
    diff,
    staged,
    git_history,
    tracking,
    skills,
    triage_only,
    no_llm_analysis,
    dry_run,
    trust_triage
);

/// Those of `threat-model`, `verify` and `detect`.
pub type JobSettings = SettingsOf<OtherJob>;

/// [`Settings`], less the flags that a command has no use for.
#[derive(Debug, Default)]
pub struct SettingsOf<C>(pub Settings, PhantomData<C>);

pub trait Lacks {
    const KEYS: &[&str];
}

#[derive(Debug, Default)]
pub struct OtherJob;

impl Lacks for OtherJob {
    const KEYS: &[&str] = ONLY_FOR_SCANS;
}

impl<C: Lacks> Args for SettingsOf<C> {
    fn augment_args(command: Command) -> Command {
        let command = Settings::augment_args(command);
        C::KEYS.iter().fold(command, |command, key| command.mut_arg(key, |flag| flag.hide(true)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C: Lacks> FromArgMatches for SettingsOf<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        match C::KEYS.iter().find(|key| matches.value_source(key) == Some(ValueSource::CommandLine)) {
            None => Settings::from_arg_matches(matches).map(|settings| Self(settings, PhantomData)),
            Some(key) => {
                let message =
                    format!("`--{}` is a flag of `agentsec scan`, and not of this command", key.replace('_', "-"));
                Err(clap::Error::raw(ErrorKind::UnknownArgument, message))
            }
        }
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.update_from_arg_matches(matches)
    }
}
