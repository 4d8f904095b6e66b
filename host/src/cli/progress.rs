//! Shows the events of a run on stderr: as bars on a terminal, or as lines of JSON.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, MultiProgress, ProgressBar, ProgressStyle};

use super::stats;
use crate::config;
use crate::findings::terminal_safe;
use crate::scan::{Event, Progress};

const SPINNER: &str = "{spinner:.cyan} {msg} {elapsed:.dim} {prefix:.dim}";
const BAR: &str = "{spinner:.cyan} {msg} [{bar:20.cyan}] {percent:>3}% {elapsed:.dim} {prefix:.dim}";
const CONVERSATION: &str = "  {prefix} {elapsed:.dim} calls: {pos} {wide_msg:.dim}";
const TICK: Duration = Duration::from_millis(100);

/// One bar for the stage, and under it a line for each conversation that is under way.
struct Bars {
    all: MultiProgress,
    stage: ProgressBar,
    conversations: Mutex<HashMap<String, ProgressBar>>,
}

pub fn of_style(style: config::ProgressStyle) -> Progress {
    match style {
        config::ProgressStyle::Auto => stats::after(bar()),
        // With stderr gone there is nowhere to say so.
        config::ProgressStyle::Json => Progress::new(|event| {
            drop(std::io::stderr().write_all(format!("{}\n", serde_json::json!(event)).as_bytes()))
        }),
        config::ProgressStyle::None => stats::after(Progress::new(drop)),
    }
}

/// A listener that draws bars, and erases them when the run is over.
pub fn bar() -> Progress {
    let all = MultiProgress::new();
    // A bar and a log would draw over each other.
    if all.is_hidden() || tracing::enabled!(tracing::Level::DEBUG) {
        return Progress::new(drop);
    }
    let bars = Bars::new(all);
    Progress::new(move |event| bars.draw(event))
}

impl Bars {
    fn new(all: MultiProgress) -> Self {
        Self { stage: all.add(ProgressBar::no_length()), all, conversations: Mutex::default() }
    }

    fn draw(&self, event: Event) {
        let conversations = || self.conversations.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Fetching => self.begin("Fetching the target".into(), None),
            Event::Compiling { plugin } => {
                self.begin(format!("Compiling the {} plugin, for this and later scans", terminal_safe(&plugin)), None);
            }
            Event::Scanning { files, bytes } => {
                let noun = if files == 1 { "file" } else { "files" };
                self.begin(format!("Scanning {} {noun}", HumanCount(files)), Some(bytes));
            }
            Event::Scanned { bytes } => self.stage.inc(bytes),
            Event::Queued | Event::Timed(_) => {}
            Event::Verifying { findings } => self.begin("The model is verifying the findings".into(), Some(findings)),
            Event::Assessing { assessors } => self.begin("The assessors are reading the code".into(), Some(assessors)),
            Event::Summarizing => self.begin("The model is writing the summary".into(), None),
            Event::Scoring { areas } => self.begin("The reviewers are scoring the code".into(), Some(areas)),
            Event::Scored => self.stage.inc(1),
            Event::ReadingPictures { .. } => self.begin("The model is reading the pictures".into(), None),
            Event::Revising => self.begin("The model is revising the threat model".into(), None),
            Event::Planning => self.begin("The model is planning".into(), None),
            Event::AwaitingApproval => self.stage.finish_and_clear(),
            Event::Modelling { subsystems } => {
                self.stage.reset();
                self.begin("The model is looking for threats".into(), Some(subsystems));
            }
            Event::Modelled => self.stage.inc(1),
            Event::CrossCutting => self.begin("The model is looking across the subsystems".into(), None),
            Event::Testing { rule_files } => self.begin("Testing the rules".into(), Some(rule_files)),
            Event::Verified | Event::Assessed | Event::Tested => self.stage.inc(1),
            Event::ConversationStarted { conversation } => {
                let line = ProgressBar::no_length().with_style(style(CONVERSATION)).with_prefix(conversation.clone());
                let line = self.all.add(line);
                line.enable_steady_tick(TICK);
                conversations().insert(conversation, line);
            }
            Event::ToolCalled { conversation, tool } => {
                if let Some(line) = conversations().get(&conversation) {
                    line.inc(1);
                    line.set_message(tool);
                }
            }
            Event::ConversationEnded { conversation, .. } => {
                if let Some(line) = conversations().remove(&conversation) {
                    line.finish_and_clear();
                    self.all.remove(&line);
                }
            }
            Event::ModelAnswered { calls, tokens } => {
                self.stage.set_prefix(format!("requests: {}, tokens: {}", HumanCount(calls), HumanCount(tokens)));
            }
            Event::Finished => self.stage.finish_and_clear(),
        }
    }

    /// Starts a stage, which has a bar if its length is known.
    fn begin(&self, message: String, length: Option<u64>) {
        self.stage.set_style(style(if length.is_some() { BAR } else { SPINNER }));
        self.stage.set_message(message);
        self.stage.update(|state| {
            state.set_pos(0);
            state.set_len(length.unwrap_or(0));
        });
        self.stage.enable_steady_tick(TICK);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ")
}

#[cfg(test)]
mod tests {
    use indicatif::ProgressDrawTarget;

    use super::*;

    fn hidden() -> Bars {
        Bars::new(MultiProgress::with_draw_target(ProgressDrawTarget::hidden()))
    }

    #[test]
    fn a_conversation_has_a_line_while_it_lasts() {
        let (bars, name) = (hidden(), || "owasp-llm".to_owned());
        let lines =
            || bars.conversations.lock().unwrap().values().map(|it| it.prefix() + &it.message()).collect::<Vec<_>>();
        bars.draw(Event::ConversationStarted { conversation: name() });
        bars.draw(Event::ToolCalled { conversation: name(), tool: " grep".into() });
        assert_eq!(lines(), ["owasp-llm grep"]);
        bars.draw(Event::ConversationEnded { conversation: name(), concluded: true });
        assert!(lines().is_empty());
    }

    #[test]
    fn each_stage_starts_its_own_count() {
        let bars = hidden();
        let bar = &bars.stage;
        for (event, message, position, length) in [
            (Event::Scanning { files: 1200, bytes: 90 }, "Scanning 1,200 files", 0, 90),
            (Event::Scanned { bytes: 30 }, "Scanning 1,200 files", 30, 90),
            (Event::Verifying { findings: 2 }, "The model is verifying the findings", 0, 2),
            (Event::Verified, "The model is verifying the findings", 1, 2),
        ] {
            bars.draw(event);
            assert_eq!((bar.message().as_str(), bar.position(), bar.length()), (message, position, Some(length)));
        }
        bars.draw(Event::Finished);
        assert!(bar.is_finished());
    }
}
