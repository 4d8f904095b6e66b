//! The jobs that a model does. Each is prompts, result tools and a merge, on the shared loop in `agent`.

mod detection;
mod evidence;
mod job;
mod learning;
mod models;
mod profile;
mod review;
mod session;
mod threats;
mod verification;

pub use self::detection::Detector;
pub use self::job::Job;
pub use self::learning::learn;
pub use self::review::outline;
pub use self::threats::Modeller;
pub use self::verification::Verifier;

/// The longest reason, message or summary that a model may hand in, in characters.
const LONGEST_TEXT: usize = 2_000;

/// Checks a piece of prose that is bound for a report.
fn prose(field: &str, text: &str) -> anyhow::Result<String> {
    let text = text.trim();
    anyhow::ensure!(!text.is_empty(), "`{field}` is empty; write a sentence or two");
    anyhow::ensure!(text.chars().count() <= LONGEST_TEXT, "`{field}` is over {LONGEST_TEXT} characters; shorten it");
    Ok(text.to_owned())
}
