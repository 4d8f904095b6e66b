//! Rates an advisory.

use agentsec_sdk::Severity;
use cvss::Cvss;

use crate::advisory::Advisory;

/// An unrated flaw fails the default gate: nothing says that it is harmless.
pub const UNRATED: Severity = Severity::High;

/// `None` if the advisory gives nothing to go by.
pub fn of(advisory: &Advisory) -> Option<Severity> {
    if advisory.is_malicious() {
        return Some(Severity::Critical);
    }
    let informational =
        advisory.affected.iter().find_map(|affected| affected.database_specific["informational"].as_str());
    match informational {
        Some("notice") => Some(Severity::Info),
        Some("unmaintained") => Some(Severity::Low),
        _ => triaged(advisory)
            .or_else(|| scored(advisory))
            .or_else(|| labelled(advisory))
            .or(informational.map(|_| Severity::Low)),
    }
}

/// A distribution rates a flaw for its own build, in a word.
fn triaged(advisory: &Advisory) -> Option<Severity> {
    let urgencies = advisory.affected.iter().filter_map(|affected| affected.ecosystem_specific["urgency"].as_str());
    urgencies.chain(advisory.severity.iter().map(|score| score.score.as_str())).filter_map(named).max()
}

/// By the newest version of CVSS that it has a valid vector for.
fn scored(advisory: &Advisory) -> Option<Severity> {
    let scores = advisory.affected.iter().flat_map(|affected| &affected.severity).chain(&advisory.severity);
    let rated = scores.filter_map(|score| {
        let vector = score.score.trim().trim_end_matches('/');
        let (version, rating) = match vector.parse() {
            Ok(parsed @ Cvss::CvssV40(_)) => (4, parsed.severity()),
            Ok(parsed) => (3, parsed.severity()),
            Err(_) => (2, vector.parse::<cvss::v2::Vector>().ok()?.score().severity()),
        };
        Some((version, named(rating.as_str())?))
    });
    rated.max().map(|(_, severity)| severity)
}

fn labelled(advisory: &Advisory) -> Option<Severity> {
    let of_package =
        advisory.affected.iter().flat_map(|affected| [&affected.database_specific, &affected.ecosystem_specific]);
    of_package.chain([&advisory.database_specific]).find_map(|table| named(table["severity"].as_str()?))
}

fn named(word: &str) -> Option<Severity> {
    Some(match word.to_ascii_lowercase().as_str() {
        "none" => Severity::Info,
        "low" | "negligible" | "unimportant" => Severity::Low,
        "medium" | "moderate" => Severity::Medium,
        "high" => Severity::High,
        "critical" => Severity::Critical,
        _ => return None,
    })
}
