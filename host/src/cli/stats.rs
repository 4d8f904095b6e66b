//! Prints what `--stats` asks for, on stderr.

use std::io::{self, Write};
use std::sync::OnceLock;

use crate::render;
use crate::scan::{Event, Progress, Stats};

/// Passes every event on, and prints the times once the run is over and its bars are gone.
pub fn after(progress: Progress) -> Progress {
    let kept = OnceLock::new();
    Progress::new(move |event| {
        if let Event::Timed(stats) = &event {
            kept.get_or_init(|| stats.clone());
        }
        let is_over = event == Event::Finished;
        progress.send(event);
        if let Some(stats) = kept.get().filter(|_| is_over) {
            // With stderr gone there is nowhere to say so.
            drop(write(stats, &mut io::stderr().lock()));
        }
    })
}

fn write(stats: &Stats, out: &mut dyn Write) -> io::Result<()> {
    let tables = [
        ("Stages", &stats.stages),
        ("Plugins, summed over the threads", &stats.plugins),
        ("The slowest rules", &stats.rules),
        ("The slowest files", &stats.files),
    ];
    for (title, timings) in tables.into_iter().filter(|(_, timings)| !timings.is_empty()) {
        writeln!(out, "{title}")?;
        for timing in timings {
            writeln!(out, "{:>10.1} ms  {}", timing.microseconds as f64 / 1e3, render::name(&timing.name))?;
        }
        writeln!(out)?;
    }
    let Stats { cache, calls, .. } = stats;
    if cache.hits + cache.misses > 0 {
        writeln!(out, "Cache: {} hits, {} misses", cache.hits, cache.misses)?;
    }
    if calls.total > 0 {
        let share = 100.0 * calls.resolved as f64 / calls.total as f64;
        writeln!(out, "Calls into the project: {} of {} resolved ({share:.1}%)", calls.resolved, calls.total)?;
    }
    if calls.unresolved_tainted > 0 {
        writeln!(out, "Unresolved calls that were given tainted data: {}", calls.unresolved_tainted)?;
        for place in &calls.places {
            writeln!(out, "  {}:{}", render::name(&place.path), place.line)?;
        }
        if let more @ 1.. = calls.unresolved_tainted - calls.places.len() as u64 {
            writeln!(out, "  and {more} more")?;
        }
    }
    Ok(())
}
