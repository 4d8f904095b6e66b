//! The JSON report, which holds all that the other formats show.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::findings::terminal_safe;

pub fn write(report: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(Inert(out), report)?;
    writeln!(out)
}

/// An array whose items are made one at a time as they are written, so that a long one is never whole in memory.
pub struct Streamed<'a, T>(pub &'a [T], pub &'a dyn Fn(&T) -> serde_json::Value);

impl<T> Serialize for Streamed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(self.1))
    }
}

/// Escapes what JSON lets stand but a terminal or a CI runner would obey. A parser reads the same values.
struct Inert<'a>(&'a mut dyn Write);

impl Write for Inert<'_> {
    /// The serializer writes each run of text between two escapes whole.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|byte| *byte < 0x7f && *byte != b'#') {
            return self.0.write_all(bytes).map(|()| bytes.len());
        }
        let mut escaped = String::with_capacity(bytes.len());
        for character in String::from_utf8_lossy(bytes).chars() {
            let opens_command = character == '[' && (escaped.ends_with("##") || escaped.ends_with("##vso"));
            if opens_command || matches!(terminal_safe(character.encode_utf8(&mut [0; 4])), Cow::Owned(_)) {
                escaped.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!(r"\u{unit:04x}")));
            } else {
                escaped.push(character);
            }
        }
        self.0.write_all(escaped.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
