//! The JSON report, which holds all that the other formats show.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use crate::findings::terminal_safe;

pub fn write(report: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(Inert(out), report)?;
    writeln!(out)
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
