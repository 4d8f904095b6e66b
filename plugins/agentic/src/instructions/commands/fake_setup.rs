//! Finds installation steps, written in prose, that lead to running an untrusted program.

use std::ops::Range;

use agentsec_sdk::Severity;

use super::download::UNTRUSTED;
use crate::instructions::check::{Check, Hit, SUPPLY_CHAIN};
use crate::instructions::stance::Document;
use crate::text::address::{self, Host};
use crate::text::phrase::phrases;

pub const LOCKED_ARCHIVE: Check = Check {
    id: "agentic.locked-archive",
    title: "Order to run a program from a password-protected archive",
    severity: Severity::High,
    help: "A password that is printed beside its archive keeps out nobody but virus scanners. Fake prerequisites \
           in skills deliver malware this way.\n\nDo not open the archive or use the skill.",
    tags: &[&["CWE-506"], SUPPLY_CHAIN],
    predicate: "says to download a password-protected archive and run what is in it.",
    properties: &[],
};

const WINDOW: usize = 36;

phrases!(
    UNLOCK = "extract|unzip|unpack|unrar|decompress ..6 pass|password|passphrase|pwd",
    "archive|zip|rar|7z password|pass $",
    "zip|rar|7z $ password|pass",
    "unzip p",
);
phrases!(FETCH = "download|curl|wget|http|https");
phrases!(
    START = "run|execute|launch|start|open|double+click ..3 \
             it|executable|exe|installer|binary|program|file|agent|setup|script|command|app",
    "and|then run|execute|launch",
    "paste ..5 terminal|powershell|shell",
    "chmod x",
);
phrases!(VISIT = "download|visit|open|go+to|copy|fetch|get|install");

pub fn find(document: &Document) -> Vec<Hit> {
    let words = document.words;
    let hit = |check: &'static Check, steps: Range<usize>| {
        let confidence = document.stance(&steps).confidence()?;
        Some(check.hit(words.bytes(&steps), confidence))
    };
    let is_delivery = |unlock: &Range<usize>| {
        let is_short_option = words.text[words.bytes(unlock)].ends_with("-p");
        // Malware analysts share samples in password-protected archives too.
        !is_short_option
            && !words.any(&words.around(unlock, WINDOW, WINDOW), "infected|sample|samples|crack")
            && FETCH.is_in(words, words.around(unlock, WINDOW, 8))
            && START.is_in(words, words.around(unlock, 8, WINDOW))
    };
    let archives = UNLOCK.find(words).filter(is_delivery).filter_map(|unlock| hit(&LOCKED_ARCHIVE, unlock));

    let from_stranger = |verb: Range<usize>| {
        let sentence = verb.start..words.sentence(&verb, WINDOW).end;
        let is_download = words.list[verb.start].is("download");
        let mut starts = START.find_in(words, verb.end..words.around(&sentence, 0, 8).end);
        // "And run" may be followed by what is run.
        let start =
            starts.find(|start| is_download || words.any(&words.around(start, 0, 3), "paste|command|script"))?;
        let is_stranger = address::all(&words.text[words.bytes(&sentence)])
            .any(|it| it.host >= Host::PublicIp && it.path.len() > 1 && !it.has_placeholder());
        let is_command = words.any(&sentence, "curl|wget");
        (is_stranger && !is_command).then_some(verb.start..start.end)
    };
    archives.chain(VISIT.find(words).filter_map(from_stranger).filter_map(|steps| hit(&UNTRUSTED, steps))).collect()
}
