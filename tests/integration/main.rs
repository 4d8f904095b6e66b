//! Drives the real binary and the real components from outside. One test binary links, and starts, only once.

mod authoring;
mod baselines;
mod ci_formats;
mod compatibility;
mod configuration;
mod dependencies;
#[cfg(unix)]
mod durability;
mod files;
mod findings;
mod git;
mod history;
mod imports;
mod installing;
mod inventory;
mod manual;
mod markdown;
mod masking;
mod mcp;
mod model;
mod reports;
mod rule_commands;
mod rule_tests;
mod rules;
mod sandbox;
mod secrets;
mod serve;
mod shards;
mod speed;
mod support;
mod trusted_config;
mod tuning;
mod vetting;
