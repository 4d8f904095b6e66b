//! The groups of settings that each command takes as flags, in the order of its `--help`.

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::settings::{self, Settings};

/// Defines flags that consist of these groups, and parse to one layer of [`Settings`].
macro_rules! compose {
    ($(#[doc = $about:literal])* $name:ident: $($group:ident),+) => {
        $(#[doc = $about])*
        #[derive(Debug)]
        pub struct $name(pub Settings);

        impl Args for $name {
            fn augment_args(command: Command) -> Command {
                $(let command = settings::$group::augment_args(command);)+
                command
            }

            fn augment_args_for_update(command: Command) -> Command {
                Self::augment_args(command)
            }
        }

        impl FromArgMatches for $name {
            fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
                Ok(Self(Settings::default()$(.merge(settings::$group::from_arg_matches(matches)?.into()))+))
            }

            fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
                Self::from_arg_matches(matches).map(|parsed| *self = parsed)
            }
        }
    };
}

compose! {
    /// `scan` takes every group.
    ScanFlags:
        Choice, Tuning, Imports, Advisories, Exclusions, NamedFiles, Change, History, Sharding, InputLimits,
        Formats, OutputFile, BaselineFile, Tracking, Progress, MinConfidence, Gate, Completeness, Provider, Review,
        SkillFolders, Conversations, DryRun, Budget, Untrusted, ConfigFrom, Network, Threads, Stats, Cache
}

compose! {
    /// For `threat-model` and `verify`.
    JobFlags:
        Choice, Tuning, Imports, Advisories, Exclusions, NamedFiles, InputLimits, Formats, OutputFile, Progress,
        MinConfidence, Gate, Completeness, Provider, SkillFolders, Conversations, Budget, Untrusted, Network,
        Threads, Stats, Cache
}

compose! {
    /// `detect` judges every artifact as untrusted, and any threat or gap fails it.
    DetectFlags:
        Choice, Tuning, Imports, Advisories, Exclusions, InputLimits, Formats, OutputFile, Progress, MinConfidence,
        Provider, SkillFolders, Conversations, Budget, Network, Threads, Stats, Cache
}

compose! {
    /// `learn` writes specs, and no report.
    LearnFlags:
        Choice, Tuning, Imports, Advisories, Exclusions, NamedFiles, InputLimits, OutputFile, Progress,
        MinConfidence, Completeness, Provider, SkillFolders, Conversations, Budget, Untrusted, Network, Threads,
        Stats, Cache
}

compose! {
    /// A baseline is made from all of today's findings, and no report is written.
    BaselineFlags:
        Choice, Tuning, Imports, Advisories, Exclusions, NamedFiles, History, InputLimits, OutputFile, BaselineFile,
        Progress, MinConfidence, Completeness, Provider, Review, SkillFolders, Conversations, Budget, Untrusted,
        Network, Threads, Stats, Cache
}

compose! {
    /// The page chooses the target, and shows the progress and the report.
    ServeFlags:
        Choice, Tuning, Imports, Advisories, Exclusions, Change, History, InputLimits, BaselineFile, MinConfidence,
        Gate, Provider, Review, SkillFolders, Conversations, Budget, Untrusted, ConfigFrom, Network, Threads, Stats,
        Cache
}

compose! {
    /// The client stands where a model would, and gets the results.
    McpFlags:
        Choice, Advisories, Exclusions, MinConfidence, SkillFolders, Untrusted, Threads, Cache
}
