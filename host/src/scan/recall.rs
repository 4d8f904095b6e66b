//! Carries the secrets that plugins found from one scanner to the next, for a server that loads one for each request.

use anyhow::{Result, ensure};

use super::Scanner;
use super::learning::{self, Seen};
use super::masking::Secret;
use super::worker::Worker;
use crate::findings::sha256_hex;

#[derive(Default)]
pub struct KnownSecrets {
    /// Of the files and the plugins. One file can give away another's secret, so any change outdates them all.
    digest: String,
    secrets: Vec<Secret>,
}

pub async fn learn(scanner: &Scanner, known: &mut KnownSecrets) -> Result<()> {
    let digest = digest(scanner).await?;
    if known.digest != digest {
        tracing::debug!("searching the project for secrets");
        let secrets = learning::the_rest(scanner, &Seen::default()).await.secrets;
        ensure!(!scanner.shared.cancel.is_cancelled(), "the search for secrets was interrupted");
        *known = KnownSecrets { digest, secrets };
    }
    scanner.shared.masking.learn(known.secrets.clone());
    Ok(())
}

async fn digest(scanner: &Scanner) -> Result<String> {
    let sources = [scanner.shared.source.clone(), scanner.pool.run(|worker| worker.shared.surroundings()).await??];
    let mut parts = Vec::new();
    for source in sources {
        let files = source.files().collect();
        let step = move |_: &mut Worker, into: &mut Vec<_>, file| {
            let content = source.read_bytes(file).map(|bytes| sha256_hex(&bytes)).unwrap_or_default();
            into.push(format!("{}\0{content}\0", source.path(file)));
        };
        let mut own = scanner.pool.fold(files, step).await.into_iter().collect::<Result<Vec<_>>>()?.concat();
        own.sort_unstable();
        parts.push(own.concat() + "\0");
    }
    parts.extend(scanner.shared.plugins.iter().map(|plugin| plugin.info.sha256.clone() + &sha256_hex(&plugin.state)));
    Ok(sha256_hex(parts.concat().as_bytes()))
}
