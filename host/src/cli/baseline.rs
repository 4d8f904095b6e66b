//! `agentsec baseline`: scans, and brings the file of accepted findings up to date.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use clap::Subcommand;

use super::{Exit, job, output};
use crate::config::baseline_args::BaselineArgs;
use crate::findings::{BaselineMatch, Date};
use crate::render::{self, BaselineChange};
use crate::workflow::Job;

#[derive(Subcommand)]
pub enum Command {
    /// Accept every finding of a scan, and drop the entries that were fixed
    Create {
        /// Why the new entries are accepted
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,

        /// The last day on which the new entries hold
        #[arg(long, value_name = "YYYY-MM-DD")]
        expires: Option<Date>,

        #[command(flatten)]
        scan: BaselineArgs,
    },
    /// Drop the entries that were fixed, and accept nothing new
    Prune(BaselineArgs),
}

/// An error means that the file is as it was.
pub async fn run(command: Command) -> Result<Exit> {
    let (args, terms) = match command {
        Command::Create { reason, expires, scan } => {
            let today = Date::from(SystemTime::now());
            ensure!(expires.as_ref().is_none_or(|day| *day >= today), "`--expires` has passed; give {today} or later");
            (scan, Some((reason, expires)))
        }
        Command::Prune(scan) => (scan.without_model(), None),
    };
    let (config, file) = args.resolve()?;
    let shown = file.display().to_string();
    ensure!(
        terms.is_some() || config.baseline.is_some(),
        "there is no baseline in {shown}; check the path, or run `agentsec baseline create`"
    );
    // Read here too, since an interrupted scan may not get as far.
    let mut baseline = config.parse_baseline()?;
    let config = Arc::new(config);
    let open = || output::draft(Some(&file), &config.target.root, "--output");
    let (report, draft) = job::report(&config, Job::Scan, open).await?;

    let BaselineMatch { accepted, fixed, ways, unchecked, .. } = &report.baseline_match;
    baseline.remove(fixed);
    baseline.set_ways(ways);
    if terms.is_some() {
        baseline.pin(&report.inventory);
    }
    let added = terms.map_or(0, |(reason, expires)| {
        baseline.add(accepted.iter().chain(&report.findings), reason.as_deref(), expires.as_ref())
    });
    let text = baseline.to_text()?;
    let write = |out: &mut dyn Write| out.write_all(text.as_bytes());
    if let Err(error) = draft.map_or_else(|| write(&mut io::stdout()), |draft| draft.write(write)) {
        tracing::error!("cannot write {shown}: {error}");
        return Ok(Exit::Incomplete);
    }

    let today = Date::from(SystemTime::now());
    let change = BaselineChange {
        file: shown,
        entries: baseline.entries().len() as u64,
        added,
        dropped: fixed.len() as u64,
        unchecked: *unchecked,
        expired: baseline.entries().iter().filter(|entry| entry.expired_on(&today).is_some()).count() as u64,
    };
    // The baseline is written, so a closed stderr is no failure.
    let _ = render::write_baseline_change(&change, &report, &mut anstream::stderr());
    Ok(Exit::passed_if(report.complete || config.allow_incomplete))
}
