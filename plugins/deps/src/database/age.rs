//! Tells the user how recent the database is.

use std::collections::BTreeMap;
use std::time::UNIX_EPOCH;

use super::Index;

const DAY_SECONDS: u64 = 24 * 60 * 60;

/// `None` if no advisory was indexed.
pub fn note(index: &Index) -> Option<String> {
    let dates = by_date(index);
    let describe = |(date, ecosystems): (&Option<&str>, &Vec<&str>)| {
        let date = date.unwrap_or("an unknown date");
        if dates.len() == 1 { date.to_owned() } else { format!("{date} ({})", ecosystems.join(", ")) }
    };
    let described: Vec<_> = dates.iter().rev().map(describe).collect();
    (!dates.is_empty()).then(|| format!("the advisory database is from {}", described.join(", ")))
}

/// Names the ecosystems whose newest advisory is the oldest, if that is too old.
pub fn warning(index: &Index, now: u64, max_days: u64) -> Option<String> {
    let (date, ecosystems) = by_date(index).into_iter().find_map(|(date, ecosystems)| Some((date?, ecosystems)))?;
    let days = now.saturating_sub(seconds(date)?) / DAY_SECONDS;
    let ecosystems = ecosystems.join(", ");
    (days > max_days)
        .then(|| format!("the advisory database is {days} days old for {ecosystems}; run `agentsec db update`"))
}

/// From 1970 to the start of a day that is given as YYYY-MM-DD.
pub fn seconds(date: &str) -> Option<u64> {
    let time = humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok()?;
    Some(time.duration_since(UNIX_EPOCH).ok()?.as_secs())
}

fn by_date(index: &Index) -> BTreeMap<Option<&str>, Vec<&str>> {
    let mut dates = BTreeMap::<_, Vec<_>>::new();
    for (ecosystem, section) in index.by_ecosystem.iter().filter(|(_, section)| !section.is_empty()) {
        dates.entry(section.date.as_deref()).or_default().push(ecosystem.name());
    }
    dates
}
