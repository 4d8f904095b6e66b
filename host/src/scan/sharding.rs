//! What a shard does beyond scanning its files: it says what source it saw.

use super::Scanner;
use super::load::Shared;
use super::worker::Worker;
use crate::findings::shard::{Earlier, SecretDigest};
use crate::findings::{Problem, Report, sha256_hex};
use crate::source::FileId;

/// How every JSON report starts.
const REPORT_OPENING: &str = "{\n  \"format_version\": 1,\n  \"kind\": ";

/// If the report is a shard's, gives it the rest of what a merge needs. Call it before the baseline is applied.
pub async fn fill_part(scanner: &Scanner, report: &mut Report, earlier: Earlier, mut secrets: Vec<SecretDigest>) {
    let Some(part) = &mut report.shard else { return };
    match source_digest(scanner).await {
        Ok(digest) => part.source_digest = digest,
        Err(error) => report.failures.push(Problem::new(error.to_string())),
    }
    secrets.sort();
    secrets.dedup();
    part.hits.sort_by(|a, b| a.place.cmp(&b.place));
    (part.earlier, part.secrets) = (earlier, secrets);
    (part.rules, part.notes) = (report.rules.clone(), report.notes.clone());
    part.baseline = scanner.baseline.without_reasons();
}

/// The same for each shard of one scan. Shards that run in one folder see each other's reports, which don't count.
async fn source_digest(scanner: &Scanner) -> anyhow::Result<String> {
    let shared = &scanner.shared;
    let step = |worker: &mut Worker, into: &mut Vec<_>, file| into.extend(describe(&worker.shared, file));
    let lanes = scanner.pool.fold(shared.source.files().chain(shared.source.versions()).collect(), step).await;
    let mut parts = lanes.into_iter().collect::<anyhow::Result<Vec<_>>>()?.concat();
    parts.extend(shared.imports.iter().map(|import| import.sha256.clone()));
    parts.sort_unstable();
    Ok(sha256_hex(parts.concat().as_bytes()))
}

fn describe(shared: &Shared, file: FileId) -> Option<String> {
    let source = &shared.source;
    let content = source.introduced_by(file).or_else(|| source.read_text(file).ok());
    // A shell makes the file of `> report.json` before the scan starts.
    if content.as_ref().is_some_and(|text| text.is_empty() || text.starts_with(REPORT_OPENING)) {
        return None;
    }
    let content = content.unwrap_or_else(|| source.size(file).to_string());
    Some(sha256_hex(format!("{}\0{}", source.path(file), sha256_hex(content.as_bytes())).as_bytes()))
}
