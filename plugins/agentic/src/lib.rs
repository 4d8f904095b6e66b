//! The `agentic` plugin: flaws of LLM applications, agents, MCP servers and skills.

mod agent_files;
mod capabilities;
mod configuration;
mod instructions;
mod inventory;
mod properties;
mod sensitive;
mod skills;
mod text;
mod typos;

use std::collections::BTreeSet;

use agentsec_engine::{DATA_WARNING, Loader, RuleSet, SPECS_GRANT, Scanner};
use agentsec_sdk::{Context, File, FileFacts, Indexed, Linked, Manifest, Outcome, Plan, Plugin, Result, Setup, Tool};

use crate::properties::{LOCATES_DESCRIPTION, LOCATES_RESULT, ONLY_IN_SKILL};

const PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/checks.bin"));

#[derive(Default)]
pub struct Agentic {
    scanner: Scanner,
    /// The ids of the rules that run only in a skill, and of those that locate tools' descriptions.
    skill_rules: BTreeSet<String>,
    description_rules: BTreeSet<String>,
    explorer: inventory::Explorer,
    skills: skills::Skills,
    setup: Setup,
}

/// The plugin's `config` table.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Config {
    /// Set by `agentsec rule explain`.
    explain: bool,
}

impl Plugin for Agentic {
    fn manifest() -> Manifest {
        let description = "Finds flaws of LLM applications, agents, MCP servers and skills";
        Manifest::new("agentic", env!("CARGO_PKG_VERSION"), description).reads(["**"]).data(SPECS_GRANT)
    }

    fn prepare(setup: &Setup) -> Result<Plan> {
        let mut loaded = Loader::with_pack(setup, PACK)?.finish();
        if setup.has_data(SPECS_GRANT) {
            loaded.add_user_specs()?;
        }
        if setup.config::<Config>()?.explain {
            loaded.explain_rows();
        }
        let mut plan =
            loaded.into_plan()?.rules(configuration::rules()).rules(instructions::rules()).rules(inventory::rules());
        let locators = [LOCATES_DESCRIPTION, LOCATES_RESULT];
        plan.rules.retain(|rule| !locators.iter().any(|&it| properties::has(&rule.properties, it)));
        plan.files.extend(instructions::FILES.iter().chain(configuration::FILES).map(|&glob| glob.to_owned()));
        // Of Rust only a server's tools are checked, so it must not count as analysed.
        for (_, globs) in plan.properties.iter_mut().filter(|(key, _)| key == "analyses") {
            *globs = Vec::from_iter(globs.lines().filter(|glob| !glob.ends_with(".rs"))).join("\n");
        }
        plan.files.push(instructions::SERVER_FILES.to_owned());
        plan.state.push(u8::from(skills::Skills::may_exist()));
        Ok(plan.links())
    }

    fn start(setup: &Setup, state: &[u8]) -> Result<Self> {
        let (&has_skills, rules) = state.split_last().context("the plan has no state")?;
        let rules = RuleSet::from_bytes(rules)?;
        Ok(Self {
            skill_rules: properties::ids_with(&rules, ONLY_IN_SKILL),
            description_rules: properties::ids_with(&rules, LOCATES_DESCRIPTION),
            scanner: Scanner::new(rules, setup),
            explorer: inventory::Explorer::default(),
            skills: skills::Skills::new(has_skills != 0),
            setup: setup.clone(),
        })
    }

    fn index_file(&self, file: &File, hints: &[String]) -> Result<Indexed> {
        let manifest = self.skills.manifest_of(file.path);
        let is_in_skill = manifest.is_some();
        let file =
            &if agent_files::is_loaded_by_agent(file, manifest) { file.live() } else { Scanner::hinted(file, hints) };
        let Indexed { mut outcome, facts } =
            self.scanner.index(file, hints, |id| is_in_skill || !self.skill_rules.contains(id));
        outcome.findings.retain(|hit| !manifest.is_some_and(|manifest| skills::is_disclosed(hit, manifest)));
        let tools = instructions::ToolTexts {
            descriptions: properties::take_ranges(&mut outcome.findings, LOCATES_DESCRIPTION),
            results: properties::take_ranges(&mut outcome.findings, LOCATES_RESULT),
        };
        let others = [
            instructions::scan(&self.setup, file, is_in_skill, &tools),
            manifest.map(|manifest| instructions::scan_script(&self.setup, file, manifest)).unwrap_or_default(),
            configuration::scan(&self.setup, file),
            inventory::check(&self.explorer, &self.setup, file),
        ];
        for other in others {
            outcome.findings.extend(other.findings);
            outcome.gaps.extend(other.gaps);
        }
        Ok(Indexed { outcome, facts })
    }

    fn link(&self, part: &str, facts: Vec<FileFacts>) -> Result<Linked> {
        let mut linked = self.scanner.link(part, &facts)?;
        if let Linked::Done(Outcome { findings, properties, .. }) = &mut linked {
            // `rules` warns of the same rows.
            properties.retain(|(key, _)| key != DATA_WARNING);
            findings.retain(|hit| {
                !self.skills.manifest_of(&hit.span.path).is_some_and(|manifest| skills::is_disclosed(hit, manifest))
            });
        }
        Ok(linked)
    }

    fn tools() -> Vec<Tool<Self>> {
        vec![inventory::tool()]
    }
}

agentsec_sdk::export!(Agentic);
