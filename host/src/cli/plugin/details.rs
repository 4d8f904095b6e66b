//! Asks a plugin or a pack, in the sandbox and with no target, what it holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::cli::progress;
use crate::config::{self, Config, EXAMPLES, PackSpec, PluginSpec, RULES_GRANT, SKILLS, SPECS_GRANT, is_name};
use crate::findings::{
    Catalog, Details, Grants, PackDetails, PluginDetails, PluginInfo, Provenance, SkillDetails, ToolDetails, sha256_hex,
};
use crate::registry::{Addition, Candidate, Content, Described, Registry, default_grant};
use crate::scan::{Cancel, ConfigSchema, Event, Scanner, mask_message};
use crate::skills::Skills;
use crate::workflow::Verifier;

pub struct Inspector<'a> {
    pub config: &'a Config,
    pub registry: &'a Registry<'a>,
}

impl Inspector<'_> {
    /// One that is not installed gets what `add` would grant it.
    pub async fn candidate(&self, source: &str, candidate: &Candidate, provenance: Provenance) -> Result<Details> {
        let name = Some(candidate.about.name.as_str()).filter(|name| is_name(name)).unwrap_or("plugin");
        if let Content::Pack(_) = candidate.content {
            return self.new_pack(name, source, candidate, provenance).await;
        }
        let read = Some(default_grant(candidate.reads()));
        self.new_plugin(PluginSpec { read, provenance, ..PluginSpec::of_file(name, &candidate.path)? }, source).await
    }

    /// A plugin keeps the data, the limits and the config of the table that it replaces.
    pub async fn addition(&self, addition: &Addition) -> Result<Details> {
        let Addition { name, source, candidate, provenance, .. } = addition;
        if let Content::Pack(_) = candidate.content {
            return self.new_pack(name, source, candidate, provenance.clone()).await;
        }
        let bare = PluginSpec::of_file(name, &candidate.path)?;
        let mut spec = self.config.plugins.iter().find(|spec| spec.name == *name).unwrap_or(&bare).clone();
        spec.network.retain(|_| !addition.revoked_network);
        let (read, provenance) = (Some(addition.read.clone()), provenance.clone());
        self.new_plugin(PluginSpec { source: bare.source, sha256: None, read, provenance, ..spec }, source).await
    }

    async fn new_pack(&self, name: &str, source: &str, pack: &Candidate, provenance: Provenance) -> Result<Details> {
        let mut spec = PackSpec::of_folder(name, source, &pack.path);
        (spec.sha256, spec.provenance) = (Some(pack.sha256.clone()), provenance);
        self.pack(&spec).await.map(Details::Pack)
    }

    async fn new_plugin(&self, spec: PluginSpec, source: &str) -> Result<Details> {
        let mut details = self.plugin(&spec).await?;
        details.plugin.source = source.to_owned();
        Ok(Details::Plugin(details))
    }

    /// One that does not get ready is shown as far as its manifest goes. An error means that it cannot be loaded.
    pub async fn plugin(&self, spec: &PluginSpec) -> Result<PluginDetails> {
        let component = self.registry.compile(spec).with_context(|| format!("plugin `{}`", spec.name))?;
        let ([imports, _], sha256) = (component.interfaces(), component.sha256.clone());
        let described = self.registry.describe(component, spec).ok();
        let manifest = described.as_ref().map(|described| &described.manifest);
        let about = described.as_ref().map(Described::about).unwrap_or_default();
        let asks_to_read = manifest.map(|manifest| manifest.reads.clone()).unwrap_or_default();
        let data = spec.data.iter().map(|(grant, data)| (grant.clone(), vec![self.config.target.shown(&data.path)]));
        let read = spec.read.clone().unwrap_or_else(|| asks_to_read.clone());
        let plugin = PluginInfo {
            name: spec.name.clone(),
            version: about.version.clone(),
            description: about.description.clone(),
            source: spec.source.label(),
            sha256,
            grants: Grants { read, data: data.collect(), network: Vec::new() },
            ..PluginInfo::default()
        };
        let mut details = PluginDetails {
            plugin,
            about,
            provenance: spec.provenance.clone(),
            asks_to_read,
            takes_data: manifest.map(|manifest| manifest.data.clone()).unwrap_or_default(),
            config_schema: manifest.and_then(|it| ConfigSchema::of(it).ok()?).map(|schema| schema.json),
            imports,
            ..PluginDetails::default()
        };
        // A plugin gets no network while it is only inspected.
        let plugins = vec![PluginSpec { network: Vec::new(), ..spec.clone() }];
        let prepared = match load(Config { plugins, packs: Vec::new(), ..self.config.clone() }).await {
            Ok(scanner) => fill(&mut details, &scanner).await.inspect_err(|_| details.was_stopped = true),
            Err(refusal) => Err(refusal),
        };
        details.not_ready = prepared.err().map(|error| mask_message(&format!("{error:#}")));
        details.plugin.grants.network.clone_from(&spec.network);
        Ok(details)
    }

    /// An error means that a scan could not use it.
    pub async fn pack(&self, spec: &PackSpec) -> Result<PackDetails> {
        let mut spec = spec.clone();
        let pack = spec.open(&self.config.target)?;
        let described = async {
            let skills = spec.part(SKILLS).map(|folder| Skills::in_folder(&folder)).transpose()?.unwrap_or_default();
            let skills = skills.into_iter().map(|card| SkillDetails {
                replaces_built_in: Skills::is_built_in(&card.name),
                name: card.name,
                description: mask_message(&card.description),
            });
            let examples = spec.part(EXAMPLES).map(|folder| Verifier::new(&[folder], None)).transpose()?;
            let specs = pack.part(SPECS_GRANT).map(|(path, text)| (path.clone(), mask_message(&config::decode(text))));
            anyhow::Ok(PackDetails {
                rules: self.pack_rules(&spec).await?.map(|catalog| catalog.rules).unwrap_or_default(),
                hides: self.hidden_by(&spec).await?,
                specs: specs.collect(),
                skills: skills.collect(),
                examples: examples.map_or(0, |verifier| verifier.example_count()),
                files: pack.files.iter().map(|(path, bytes)| (path.clone(), sha256_hex(bytes))).collect(),
                name: spec.name.clone(),
                source: spec.source.clone(),
                sha256: pack.sha256.clone(),
                about: pack.about.clone(),
                provenance: spec.provenance.clone(),
            })
        };
        described.await.with_context(|| format!("pack `{}`", spec.name))
    }

    async fn pack_rules(&self, spec: &PackSpec) -> Result<Option<Catalog>> {
        if spec.part(RULES_GRANT).is_none() {
            return Ok(None);
        }
        let (plugins, packs) = (vec![PluginSpec::builtin("rules")?], vec![spec.clone()]);
        let scanner = load(Config { plugins, packs, builtin_rules: false, ..self.config.clone() }).await?;
        catalog(&scanner).await.map(Some)
    }

    /// The plugins read the specs, and say which of their rules obey each.
    async fn hidden_by(&self, spec: &PackSpec) -> Result<BTreeMap<String, Vec<String>>> {
        if spec.part(SPECS_GRANT).is_none() {
            return Ok(BTreeMap::new());
        }
        let plugins = vec![PluginSpec::builtin("agentic")?, PluginSpec::builtin("rules")?];
        let scanner = load(Config { plugins, packs: vec![spec.clone()], ..self.config.clone() }.explaining()?).await?;
        catalog(&scanner).await?;
        scanner.hiding_specs_in(spec.alias(SPECS_GRANT)).await
    }
}

async fn load(config: Config) -> Result<Scanner> {
    let progress = progress::bar();
    let scanner = Scanner::load(Arc::new(config), progress.clone(), Cancel::default()).await;
    progress.send(Event::Finished);
    scanner
}

/// Fails if a plugin was stopped.
async fn catalog(scanner: &Scanner) -> Result<Catalog> {
    let catalog = scanner.catalog().await?;
    let failures: Vec<_> = catalog.failures.iter().map(ToString::to_string).collect();
    ensure!(failures.is_empty(), "{}", failures.join("; "));
    Ok(catalog)
}

async fn fill(details: &mut PluginDetails, scanner: &Scanner) -> Result<()> {
    details.rules = catalog(scanner).await?.rules;
    details.plugin = scanner.plugins().next().context("it was stopped")?.clone();
    let tools = scanner.tools(&details.plugin.name).await?.into_iter();
    details.tools =
        tools.map(|it| ToolDetails { name: it.name, description: it.description, parameters: it.parameters }).collect();
    Ok(())
}
