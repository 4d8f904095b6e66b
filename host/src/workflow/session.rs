//! What every workflow sets up before its first conversation, and accounts for after its last.

use std::sync::Arc;

use anyhow::Result;

use super::models::Models;
use super::profile::{self, Subject};
use crate::agent::{Agent, Records, Spent, Stop, Toolbox};
use crate::config::{Config, ModelConfig};
use crate::findings::{Problem, Report, Review, tally};
use crate::scan::{Progress, Scanner};
use crate::skills::Skills;

/// Models that are ready to work.
pub struct Session {
    models: Models,
    skills: Arc<Skills>,
    records: Records,
    settings: ModelConfig,
    config: Arc<Config>,
}

/// What every step of one workflow works with.
pub struct Context<'a> {
    pub agent: Agent,
    pub toolbox: Toolbox,
    pub models: Models,
    pub skills: Arc<Skills>,
    pub settings: ModelConfig,
    pub scanner: &'a Scanner,
    pub progress: &'a Progress,
    pub config: Arc<Config>,
}

impl Session {
    /// `None` if the user named no model. It sends nothing, so call it before the scan: an error is the user's.
    pub async fn open(config: &Arc<Config>) -> Result<Option<Self>> {
        let Some(settings) = config.model.clone() else { return Ok(None) };
        let skills = Arc::new(Skills::load(&settings)?);
        let models = Models::connect(&settings, config.offline).await?;
        let records = Records::open(config, &settings)?;
        Ok(Some(Self { models, skills, records, settings, config: Arc::clone(config) }))
    }

    /// Starts the budget's clock, and tells the report which models work on it.
    pub async fn start<'a>(self, scanner: &'a Scanner, report: &mut Report, progress: &'a Progress) -> Context<'a> {
        let Self { models, skills, records, settings, config } = self;
        report.review = Some(Review {
            model: models.main.model.name.clone(),
            model_analysis: models.analysis.model.name.clone(),
            model_synthesis: models.synthesis.model.name.clone(),
            trust_triage: settings.trust_triage,
            ..Review::default()
        });
        let toolbox = Toolbox::new(scanner, &skills, report).await;
        let agent = Agent::new(scanner.clone(), &settings, records, progress.clone());
        Context { agent, toolbox, models, skills, settings, scanner, progress, config }
    }
}

impl Context<'_> {
    /// The files that are code or have a skill's signal. The report gets their profile.
    pub async fn gather_subjects(&self, report: &mut Report) -> Vec<Subject> {
        let subjects = profile::subjects(self.scanner, &self.skills).await.unwrap_or_else(|error| {
            report.failures.push(Problem::new(format!("the project could not be profiled: {error:#}")));
            Vec::new()
        });
        report.review.get_or_insert_default().profile = profile::profile(&subjects);
        subjects
    }

    /// Tells the report what was spent, and finishes it.
    pub fn close(self, report: &mut Report) {
        let lost = self.agent.transcript_error();
        let lost = lost.map(|error| Problem::new(format!("a transcript is not whole: {error}; check --log-dir")));
        report.gaps.extend(lost);
        let Spent { llm_calls, usage, tools: tool_calls, cached, compressions } = self.agent.spent();
        let (input_tokens, output_tokens, review) = (usage.input, usage.output, report.review.take());
        report.review = review.map(|review| Review {
            llm_calls,
            input_tokens,
            output_tokens,
            cache_read_tokens: usage.cache_read,
            cache_write_tokens: usage.cache_write,
            tool_calls,
            cached,
            compressions,
            ..review
        });
        report.finish();
    }
}

/// One failure for each reason, with how many conversations it ended.
pub fn record_stops<'s>(stops: impl Iterator<Item = &'s Stop>, what: &str, report: &mut Report) {
    let counts = tally(stops.map(Stop::to_string));
    report.failures.extend(counts.iter().map(|(reason, count)| Problem::new(format!("{count} of {what}: {reason}"))));
}
