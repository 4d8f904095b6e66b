//! Drives the real binary and the real components from outside. One test binary links, and starts, only once.

mod authoring;
mod configuration;
mod dependencies;
mod files;
mod findings;
mod git;
mod imports;
mod installing;
mod inventory;
mod markdown;
mod masking;
mod model;
mod reports;
mod rule_commands;
mod rule_tests;
mod rules;
mod sandbox;
mod secrets;
mod support;
mod vetting;
