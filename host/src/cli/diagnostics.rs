//! Prints errors, warnings and the log on stderr, as text that cannot control the terminal.

use std::fmt;
use std::io::Write;

use anstyle::AnsiColor;
use tracing::field::Field;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;

use crate::render::inert;
use crate::scan::mask_message;

/// Only our own events are shown, since a library's are not masked.
pub fn install(verbose: bool) {
    let level = if verbose { Level::DEBUG } else { Level::WARN };
    tracing_subscriber::registry()
        .with(Stderr)
        .with(Targets::new().with_target(env!("CARGO_CRATE_NAME"), level))
        .init();
}

struct Stderr;

impl<S: Subscriber> Layer<S> for Stderr {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut message = String::new();
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| match field.name() {
            "message" => message += &format!("{value:?}"),
            name => message += &format!(" {name}={value:?}"),
        });
        let (label, colour) = match *event.metadata().level() {
            Level::ERROR => ("error", AnsiColor::BrightRed),
            Level::WARN => ("warning", AnsiColor::Yellow),
            _ => ("log", AnsiColor::BrightBlack),
        };
        // The log is masked by the scan that writes it.
        let message = if label == "log" { message } else { mask_message(&message) };
        let style = colour.on_default().bold();
        // Untrusted text never starts a line, where a CI runner would take it for a command.
        let message = inert(message.trim_end()).replace('\n', "\n  | ");
        // With stderr gone there is nowhere to say so.
        let _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
    }
}
