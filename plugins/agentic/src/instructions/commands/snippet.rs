//! Finds reverse shells that span several lines of a code block.

use std::ops::Range;

use crate::capabilities::blocks;
use crate::text::phrase::phrases;
use crate::text::words::Words;

phrases!(SOCKETS = "dup2|pty+spawn");

/// The bytes of the call that completes each reverse shell.
pub fn reverse_shells(words: &Words) -> Vec<Range<usize>> {
    let takeover = |block: Range<usize>| {
        let takeover = SOCKETS.find_in(words, words.within(&block)).next()?;
        let code = &words.text[block];
        let is_shell = code.contains(".connect(") && ["/sh", "/bash"].iter().any(|shell| code.contains(shell));
        is_shell.then(|| words.bytes(&takeover))
    };
    blocks(words.text).into_iter().filter_map(|block| takeover(block.range)).collect()
}
