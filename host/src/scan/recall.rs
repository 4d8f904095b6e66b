//! Carries the secrets that plugins found from one scanner to the next, for a server that loads one for each request.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::masking::Secret;
use super::pipeline::{Task, file_tasks, gather};
use super::push::Pass;
use super::worker::Worker;
use super::{Progress, Scanner};
use crate::findings::sha256_hex;
use crate::source::FileId;

#[derive(Default)]
pub struct KnownSecrets {
    /// Digests of the plugins that found them, as those were prepared.
    plugins: Vec<[String; 2]>,
    /// By path: a digest of the text, and the secrets in it.
    files: HashMap<String, (String, HashSet<Secret>)>,
}

pub async fn learn(scanner: &Scanner, known: &mut KnownSecrets) -> Result<()> {
    let (shared, source) = (&scanner.shared, &scanner.shared.source);
    let plugins: Vec<_> = shared.plugins.iter().map(|it| [it.info.sha256.clone(), sha256_hex(&it.state)]).collect();
    let (mut files, mut changed) = (HashMap::new(), Vec::new());
    for (file, digest) in digests(scanner).await? {
        let path = source.path(file);
        let earlier = known.files.get(path).filter(|(earlier, _)| *earlier == digest && known.plugins == plugins);
        changed.extend(earlier.is_none().then_some(file));
        let secrets = earlier.iter().flat_map(|(_, secrets)| secrets).map(|secret| secret.moved_to(file));
        files.insert(path.to_owned(), (digest, secrets.collect::<HashSet<_>>()));
    }

    if !changed.is_empty() {
        tracing::debug!("searching {} changed files for secrets", changed.len());
        let (pass, quiet) = (Pass::new(0..shared.plugins.len()), Progress::new(drop));
        let mut tasks = file_tasks(shared, &pass, changed.into_iter(), &quiet);
        tasks.push(Task::Project);
        for secret in gather(scanner, pass, tasks, &quiet).await.accepted.secrets {
            if let Some((_, secrets)) = files.get_mut(source.path(secret.file)) {
                secrets.insert(secret);
            }
        }
    }
    ensure!(!shared.cancel.is_cancelled(), "the search for secrets was interrupted");
    shared.masking.learn(files.values().flat_map(|(_, secrets)| secrets).cloned().collect());
    *known = KnownSecrets { plugins, files };
    Ok(())
}

/// Of each file that is text.
async fn digests(scanner: &Scanner) -> Result<Vec<(FileId, String)>> {
    let step = |worker: &mut Worker, into: &mut Vec<_>, file| {
        into.extend(worker.shared.source.read_text(file).map(|text| (file, sha256_hex(text.as_bytes()))));
    };
    let lanes = scanner.pool.fold(scanner.shared.source.files().collect(), step).await;
    Ok(lanes.into_iter().collect::<Result<Vec<_>>>()?.concat())
}
