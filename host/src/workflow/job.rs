//! One run from its configuration to its report: the plugins scan, and then a model does its part.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::session::Session;
use super::{Detector, Modeller, Verifier, review};
use crate::config::Config;
use crate::fetch::fetch;
use crate::findings::{Plan, Report};
use crate::scan::{Cancel, Event, Progress, Scanner};

/// What a command does with the plugins' report.
pub enum Job {
    Scan,
    ThreatModel(Modeller),
    Verification(Verifier),
    Detection(Detector),
}

/// A job whose plugins and models are ready.
pub struct Run {
    job: Job,
    scanner: Scanner,
    session: Option<Session>,
}

impl Job {
    /// Fetches a URL, but sends nothing to a model. Fails only on a usage error. `None` if the user interrupted.
    pub async fn load(self, config: &Arc<Config>, progress: &Progress, cancel: &Cancel) -> Result<Option<Run>> {
        let needs_model = matches!(self, Self::ThreatModel(_) | Self::Verification(_));
        ensure!(
            config.model.is_some() || !needs_model,
            "a {} needs a model, and none is named; add `--model PROVIDER/NAME`, or run `agentsec scan`, which needs none",
            config.kind.noun()
        );
        ensure!(
            config.shard.is_none() || config.model.is_none(),
            "a model cannot review one `--shard`, since reviews cannot be merged; pass `--model none`"
        );
        let load = async {
            let session = Session::open(config).await?;
            let config = match &config.target.remote {
                Some(remote) => {
                    progress.send(Event::Fetching);
                    Arc::new(fetch(remote, config).await?)
                }
                None => Arc::clone(config),
            };
            let scanner = Scanner::load(config, progress.clone(), cancel.clone()).await?;
            if let Self::ThreatModel(modeller) = &self {
                modeller.check(&scanner)?;
            }
            Ok(Some(Run { job: self, scanner, session }))
        };
        // Compiling can't be stopped, only left behind.
        tokio::select! {
            loaded = load => loaded,
            () = cancel.cancelled() => Ok(None),
        }
    }
}

impl Run {
    /// Whatever goes wrong is a failure in the report.
    pub async fn report(self, progress: &Progress) -> Report {
        let Self { job, scanner, session } = self;
        let mut report = scanner.scan(progress).await;
        let context = match session {
            Some(session) => Some(session.start(&scanner, &mut report, progress).await),
            None => None,
        };
        match (job, &context) {
            (Job::Scan, Some(context)) => review::review(context, &mut report).await,
            (Job::ThreatModel(modeller), Some(context)) => modeller.model(context, &mut report).await,
            (Job::Verification(verifier), Some(context)) => verifier.verify(context, &mut report).await,
            (Job::Detection(detector), context) => detector.detect(&scanner, context.as_ref(), &mut report).await,
            (_, None) => {}
        }
        match context {
            Some(context) => context.close(&mut report),
            None => report.finish(),
        }
        report
    }

    /// What the review of a scan would do and cost. It sends nothing.
    pub async fn plan(self, progress: &Progress) -> Option<Plan> {
        let (session, mut report) = (self.session?, self.scanner.scan(progress).await);
        let context = session.start(&self.scanner, &mut report, progress).await;
        Some(review::plan(&context, &mut report).await)
    }
}
