//! `agentsec plugin publish`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::details::Inspector;
use crate::cli::output::print;
use crate::cli::{Exit, progress};
use crate::config::{Config, DataFormat, InstallArgs, PluginSpec, RULES_GRANT};
use crate::findings::{Provenance, TestResults};
use crate::registry::{Content, Publication, Registry};
use crate::scan::{ConfigSchema, Event};
use crate::{render, rule_test};

#[derive(Args)]
pub struct PublishArgs {
    /// The component, or the pack's folder
    file: String,
    /// Such as oci://registry.example/team/name:1.0; or a .wasm or .tar file to write, for a web server
    reference: String,
    /// Sign it with this minisign secret key, whose password is asked for unless AGENTSEC_KEY_PASSWORD has it
    #[arg(long, value_name = "FILE")]
    sign: Option<PathBuf>,
    #[command(flatten)]
    common: InstallArgs,
}

pub async fn run(PublishArgs { file, reference, sign, common }: PublishArgs) -> Result<Exit> {
    let setup = common.without_plugins()?;
    let registry = Registry::new(&setup)?;
    let candidate = registry.examine(&file, None).await?;
    let mut results = None;
    match &candidate.content {
        Content::Plugin { described, .. } => drop(ConfigSchema::of(&described.manifest).context(file)?),
        Content::Pack(pack) => {
            let inspector = Inspector { config: &setup.config, registry: &registry };
            inspector.candidate(&file, &candidate, Provenance::default()).await?;
            if pack.part(RULES_GRANT).next().is_some() {
                results = Some(test(&setup.config, candidate.path.join(RULES_GRANT))?);
            }
        }
    }
    let tested = |out: &mut dyn std::io::Write| {
        results.iter().try_for_each(|results| render::write_test_results(results, DataFormat::Text, out))
    };
    if results.as_ref().is_some_and(|results| !results.is_pass()) {
        tracing::error!("the pack is not published, since its tests fail");
        return Ok(print(DataFormat::Text, Exit::Findings, tested));
    }

    let Publication { source, manifest, key } = registry.publish(&candidate, &reference, sign.as_deref()).await?;
    let manifest = manifest.map(|digest| format!(", with the manifest {}", render::name(&digest))).unwrap_or_default();
    let (sha256, key) = (&candidate.sha256, key.map(|key| format!(" --key {key}")).unwrap_or_default());
    Ok(print(DataFormat::Text, Exit::Passed, |out| {
        tested(out)?;
        writeln!(out, "Published{manifest}. To install it:\n  agentsec plugin add {source} --sha256 {sha256}{key}")
    }))
}

fn test(config: &Config, rules: PathBuf) -> Result<TestResults> {
    let config = Config { plugins: vec![PluginSpec::builtin("rules")?], ..config.clone() };
    let progress = progress::bar();
    let results = tokio::task::block_in_place(|| rule_test::run(&config, &[rules], &progress));
    progress.send(Event::Finished);
    results.context("the pack is not published")
}
