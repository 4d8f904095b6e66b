//! Says in sentences what a scan covered, and what a model did.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use bytesize::ByteSize;
use indicatif::HumanCount;

use super::prose::{self, count, list};
use crate::findings::shard::Part;
use crate::findings::{Coverage, Omitted, Origin, PluginInfo, Report, Review, Scope, tally};

/// How many languages, or names of lock files, a sentence lists.
const NAMED_KINDS: usize = 20;

pub fn of(report: &Report) -> Vec<String> {
    let mut lines = vec![coverage(report)];
    lines.extend(checked(report));
    lines.extend([shard(report), novelty(report), omitted(report.omitted)].into_iter().flatten());
    lines.extend(report.plugins.iter().filter_map(network));
    match &report.review {
        Some(review) => lines.extend([spending(review), judging(report, review)].concat()),
        None if report.is_deterministic() => lines.push("No model was used, so this scan is deterministic.".to_owned()),
        None => lines.push("No model was used.".to_owned()),
    }
    lines
}

/// What was analysed and what was not, which every format gives beside its verdict.
pub fn checked(report: &Report) -> Vec<String> {
    let Coverage { code, lock_files, vendored, .. } = &report.coverage;
    let mut lines = Vec::from_iter(
        [
            ("Analysed", &code.analysed, ""),
            ("Not analysed", &code.not_analysed, ""),
            ("Dependencies checked", &lock_files.analysed, ""),
            (
                "Dependencies not checked",
                &lock_files.not_analysed,
                " They need an advisory database and a known format.",
            ),
        ]
        .into_iter()
        .filter(|(_, files, _)| !files.is_empty())
        .map(|(label, files, remark)| format!("{label}: {}.{remark}", commonest(files))),
    );
    lines.extend((*vendored > 0).then(|| format!("Vendored or minified code: {}.", count(*vendored, "file"))));
    lines.extend(skips(report));
    lines
}

/// Such as `Python (12 files) and Go (1 file)`.
fn commonest(files: &BTreeMap<String, u64>) -> String {
    let mut kinds = Vec::from_iter(files);
    kinds.sort_by_key(|(_, files)| Reverse(**files));
    let name = |(name, files): &(&String, &u64)| format!("{} ({})", prose::name(name), count(**files, "file"));
    let others = (kinds.len() > NAMED_KINDS).then(|| count((kinds.len() - NAMED_KINDS) as u64, "other"));
    list(&kinds.iter().take(NAMED_KINDS).map(name).chain(others).collect::<Vec<_>>())
}

/// Such as `3 findings`.
pub fn total(report: &Report) -> String {
    if report.findings.is_empty() && report.coverage.files == 0 {
        return Report::NOTHING_SCANNED.to_owned();
    }
    count(report.findings.len() as u64, "finding")
}

/// `total` is what a report of its kind found, in a few words.
pub fn outcome(report: &Report, total: &str) -> String {
    if report.complete { total.to_owned() } else { format!("{total}, incomplete") }
}

fn coverage(report: &Report) -> String {
    let plugins: Vec<_> = report.plugins.iter().map(|plugin| prose::name(&plugin.name)).collect();
    let scanned = match report.scope {
        Scope::WorkingTree => "file",
        Scope::Staged => "staged file",
        Scope::History => "committed file version",
    };
    format!(
        "Scanned {} ({}) with {}{}.",
        count(report.coverage.files, scanned),
        ByteSize(report.coverage.bytes).display().si(),
        if plugins.is_empty() { "no plugins".to_owned() } else { list(&plugins) },
        if report.untrusted { ", as untrusted code" } else { "" },
    )
}

fn network(plugin: &PluginInfo) -> Option<String> {
    let hosts: Vec<_> = plugin.grants.network.iter().map(|host| prose::name(host)).collect();
    let name = prose::name(&plugin.name);
    (!hosts.is_empty()).then(|| format!("The plugin {name} could send what it read to {}.", list(&hosts)))
}

fn shard(report: &Report) -> Option<String> {
    let Part { index, count, .. } = report.shard.as_ref()?;
    Some(format!("This is only shard {index} of {count}; `agentsec report merge` gives the whole scan."))
}

fn novelty(report: &Report) -> Option<String> {
    Some(format!("Only what is new since commit {} is listed.", prose::name(report.base.as_ref()?)))
}

fn skips(report: &Report) -> Option<String> {
    let reasons: Vec<_> = report.skips.iter().map(|(reason, number)| format!("{number} {reason}")).collect();
    let total = count(report.skips.values().sum(), "path");
    (!reasons.is_empty()).then(|| format!("Skipped {total}: {}.", reasons.join(", ")))
}

fn omitted(Omitted { suppressed, low_confidence, existing, accepted, disabled }: Omitted) -> Option<String> {
    let kinds = [
        (accepted, "accepted by the baseline"),
        (existing, "from before"),
        (disabled, "of a rule that is off for the path"),
        (low_confidence, "of low confidence (see --min-confidence)"),
        (suppressed, "suppressed in the source"),
    ];
    let kinds = kinds.into_iter().filter(|(number, _)| *number > 0);
    let kinds: Vec<_> = kinds.map(|(number, why)| format!("{} {why}", count(number, "finding"))).collect();
    (!kinds.is_empty()).then(|| format!("Not listed: {}.", list(&kinds)))
}

fn spending(review: &Review) -> Vec<String> {
    let mut models = vec![prose::name(&review.model)];
    let others = [(&review.model_analysis, "analysis"), (&review.model_synthesis, "synthesis")];
    let others = others.into_iter().filter(|(name, _)| **name != review.model);
    models.extend(others.map(|(name, step)| format!("{} ({step})", prose::name(name))));
    let mut lines = vec![format!(
        "Reviewed by {} in {} ({} in, {} out). Another run may differ.",
        list(&models),
        count(review.llm_calls, "call"),
        count(review.input_tokens, "token"),
        HumanCount(review.output_tokens),
    )];
    if review.cache_read_tokens > 0 || review.cache_write_tokens > 0 {
        let (read, written) = (count(review.cache_read_tokens, "token"), HumanCount(review.cache_write_tokens));
        lines.push(format!("Of the input, the provider read {read} from its prompt cache and wrote {written} to it."));
    }
    if !review.tool_calls.is_empty() {
        let calls = review.tool_calls.iter().map(|(tool, number)| format!("{number} {}", prose::name(tool)));
        lines.push(format!("Tool calls: {}.", calls.collect::<Vec<_>>().join(", ")));
    }
    if review.cached > 0 {
        lines.push(format!("Took {} from the cache.", count(review.cached, "result")));
    }
    if review.compressions > 0 {
        lines.push(format!("A full context was compressed {}.", count(review.compressions, "time")));
    }
    lines
}

fn judging(report: &Report, review: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    let verdicts = tally(report.findings.iter().filter_map(|finding| Some(finding.verdict.as_ref()?.status)));
    if !verdicts.is_empty() {
        let verdicts: Vec<_> = verdicts.iter().map(|(status, number)| format!("{number} {status}")).collect();
        lines.push(format!("Verdicts: {}.", verdicts.join(", ")));
    }
    if report.blocking().any(|finding| finding.origin == Origin::Plugin && finding.is_disproved()) {
        lines.push("A disproved finding still fails the scan, unless you pass --trust-triage.".to_owned());
    }
    if !review.assessors.is_empty() {
        let given: BTreeSet<_> = review.assessors.iter().flat_map(|assessor| &assessor.files).collect();
        lines.push(format!(
            "{} of {} finished. They read {} of the {} that they were given.",
            review.assessors.iter().filter(|assessor| assessor.account.is_some()).count(),
            count(review.assessors.len() as u64, "assessor"),
            review.files_read.iter().filter(|file| given.contains(file)).count(),
            count(given.len() as u64, "file"),
        ));
    }
    if review.rejected_findings > 0 {
        lines.push(format!("Dropped {} that quoted no real code.", count(review.rejected_findings, "claim")));
    }
    lines
}
