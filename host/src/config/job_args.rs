//! The flags that `threat-model`, `verify` and `detect` share with `scan`.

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

/// [`Settings`], less those that only a scan has.
#[derive(Debug, Default)]
pub struct JobSettings(pub Settings);

impl Args for JobSettings {
    fn augment_args(command: Command) -> Command {
        let command = Settings::augment_args(command);
        ONLY_FOR_SCANS.iter().fold(command, |command, key| command.mut_arg(key, |flag| flag.hide(true)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for JobSettings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        match ONLY_FOR_SCANS.iter().find(|key| matches.value_source(key) == Some(ValueSource::CommandLine)) {
            None => Settings::from_arg_matches(matches).map(Self),
            Some(key) => {
                let message = format!("`--{}` is a flag of `agentsec scan` alone", key.replace('_', "-"));
                Err(clap::Error::raw(ErrorKind::UnknownArgument, message))
            }
        }
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.update_from_arg_matches(matches)
    }
}
