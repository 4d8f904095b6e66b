//! Carries the secrets that plugins found from one scanner to the next, for a server that loads one for each request.

use anyhow::{Result, ensure};

use super::masking::Secret;
use super::pipeline::{Task, file_tasks, gather};
use super::push::Pass;
use super::worker::Worker;
use super::{Progress, Scanner};
use crate::findings::sha256_hex;

#[derive(Default)]
pub struct KnownSecrets {
    /// Of the files and the plugins. One file can give away another's secret, so any change outdates them all.
    digest: String,
    secrets: Vec<Secret>,
}

pub async fn learn(scanner: &Scanner, known: &mut KnownSecrets) -> Result<()> {
    let (shared, digest) = (&scanner.shared, digest(scanner).await?);
    if known.digest != digest {
        tracing::debug!("searching the project for secrets");
        let (pass, quiet) = (Pass::new(0..shared.plugins.len()), Progress::new(drop));
        let mut tasks = file_tasks(shared, &pass, shared.source.files(), &quiet);
        tasks.push(Task::Project);
        let secrets = gather(scanner, pass, tasks, &quiet).await.accepted.secrets;
        ensure!(!shared.cancel.is_cancelled(), "the search for secrets was interrupted");
        *known = KnownSecrets { digest, secrets };
    }
    shared.masking.learn(known.secrets.clone());
    Ok(())
}

async fn digest(scanner: &Scanner) -> Result<String> {
    let step = |worker: &mut Worker, into: &mut Vec<_>, file| {
        let source = &worker.shared.source;
        let content = source.read_bytes(file).map(|bytes| sha256_hex(&bytes)).unwrap_or_default();
        into.push(format!("{}\0{content}\0", source.path(file)));
    };
    let lanes = scanner.pool.fold(scanner.shared.source.files().collect(), step).await;
    let mut parts = lanes.into_iter().collect::<Result<Vec<_>>>()?.concat();
    parts.sort_unstable();
    parts.extend(scanner.shared.plugins.iter().map(|plugin| plugin.info.sha256.clone() + &sha256_hex(&plugin.state)));
    Ok(sha256_hex(parts.concat().as_bytes()))
}
