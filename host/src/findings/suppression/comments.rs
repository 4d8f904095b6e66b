//! Tells the comments on a line from its code and its strings, by the file's name and with no parser.
//!
//! ```text
//! run("a # b")  # c     ->  " c"
//! run(x) /* d           ->  " d"
//!    e */ run(y)        ->  "   e "
//! ```
//!
//! Only a block comment carries over to the next line. A string does not, so one misread quote spoils one line.

use std::ops::Range;

/// A `/` with no other this near is not taken to open a regular expression.
const MAX_REGEX_BYTES: usize = 256;

/// An opener and its closer.
type Block = (&'static str, &'static str);

/// How a family of languages writes comments and strings. An opener matches in either case.
pub struct Syntax {
    /// These open a comment anywhere outside a string.
    anywhere: &'static [&'static str],
    /// These open one at the start of a word.
    spaced: &'static [&'static str],
    /// These open one at the start of a line.
    leading: &'static [&'static str],
    blocks: &'static [Block],
    /// Where `'` is not among them, it can only quote one character.
    quotes: &'static [u8],
    has_regexes: bool,
    /// It may hold prose, in which a quote need not be closed.
    is_loose: bool,
}

const C_BLOCK: Block = ("/*", "*/");
const HTML_BLOCK: Block = ("<!--", "-->");
const JINJA_BLOCK: Block = ("{#", "#}");

const BARE: Syntax = Syntax {
    anywhere: &[],
    spaced: &[],
    leading: &[],
    blocks: &[],
    quotes: b"\"'",
    has_regexes: false,
    is_loose: false,
};
const C: Syntax = Syntax { anywhere: &["//"], blocks: &[C_BLOCK], quotes: b"\"'`", ..BARE };
const SHELL: Syntax = Syntax { spaced: &["#"], ..BARE };
pub const PYTHON: Syntax = Syntax { anywhere: &["#"], ..BARE };
/// For markup, templates, and any file whose name does not say.
pub const UNKNOWN: Syntax = Syntax {
    anywhere: &["//"],
    spaced: &["#", "--", ";", "%", "rem ", "@rem "],
    leading: &["*", "!", "::", "..", "-#", "' "],
    blocks: &[
        C_BLOCK,
        HTML_BLOCK,
        JINJA_BLOCK,
        ("<%--", "--%>"),
        ("<%#", "%>"),
        ("<#--", "-->"),
        ("{{!", "}}"),
        ("{{--", "--}}"),
        ("{*", "*}"),
        ("@*", "*@"),
        ("(* ", "*)"),
    ],
    quotes: b"\"'`",
    has_regexes: true,
    is_loose: true,
};

/// Each with its extensions, or the whole names of files that have none.
const SYNTAXES: &[(&str, Syntax)] = &[
    ("py pyi pyw bzl toml r ex exs graphql", PYTHON),
    ("jl", Syntax { blocks: &[("#=", "=#")], quotes: b"\"`", ..PYTHON }),
    ("rb rake cr", Syntax { blocks: &[("=begin", "=end")], quotes: b"\"'`", has_regexes: true, ..PYTHON }),
    ("sh bash zsh ksh dockerfile containerfile makefile mk", SHELL),
    ("ps1 psm1", Syntax { blocks: &[("<#", "#>")], ..SHELL }),
    // YAML holds scripts and templates.
    ("yml yaml", Syntax { spaced: &["#", "//"], blocks: &[C_BLOCK, HTML_BLOCK, JINJA_BLOCK], is_loose: true, ..BARE }),
    ("c h cc cpp cxx hpp hh cs java kt kts go swift dart sol groovy gradle proto cls", C),
    ("js jsx mjs cjs ts tsx mts cts", Syntax { has_regexes: true, ..C }),
    ("rs scala", Syntax { quotes: b"\"", ..C }),
    ("php", Syntax { anywhere: &["//", "#"], blocks: &[C_BLOCK, HTML_BLOCK, ("{{--", "--}}")], ..C }),
    ("tf tfvars hcl", Syntax { anywhere: &["//", "#"], quotes: b"\"", ..C }),
    ("sql", Syntax { anywhere: &["--"], spaced: &["#", "rem "], blocks: &[C_BLOCK, JINJA_BLOCK], ..BARE }),
    ("lua", Syntax { anywhere: &["--"], blocks: &[("--[[", "]]")], ..BARE }),
    ("hs elm adb ads", Syntax { anywhere: &["--"], blocks: &[("{-", "-}")], quotes: b"\"", ..BARE }),
    ("ml mli fs fsx", Syntax { anywhere: &["//"], blocks: &[("(*", "*)")], quotes: b"\"", ..BARE }),
    ("clj cljs cljc edn lisp el scm rkt", Syntax { anywhere: &[";"], blocks: &[("#|", "|#")], quotes: b"\"", ..BARE }),
    ("ini cfg asm", Syntax { anywhere: &[";"], spaced: &["#"], is_loose: true, ..BARE }),
    ("erl hrl tex", Syntax { anywhere: &["%"], is_loose: true, ..BARE }),
    ("f90 f95 f03", Syntax { anywhere: &["!"], ..BARE }),
    ("vb vbs bas", Syntax { anywhere: &["'"], spaced: &["rem "], quotes: b"\"", ..BARE }),
    ("bat cmd", Syntax { spaced: &["rem ", "@rem ", "::"], quotes: b"\"", ..BARE }),
    ("vim", Syntax { spaced: &["\" "], ..BARE }),
];

/// Reads the lines of one text, in order.
pub struct Reader {
    syntax: &'static Syntax,
    /// Where the last closer of each of the syntax's blocks is.
    last_closers: Vec<Option<usize>>,
    /// The closer of a block that an earlier line left open.
    awaited: Option<&'static str>,
}

impl Syntax {
    pub fn of(path: &str) -> &'static Self {
        let ending = path.rsplit(['/', '.']).next().unwrap_or(path);
        let has = |endings: &str| endings.split(' ').any(|known| known.eq_ignore_ascii_case(ending));
        SYNTAXES.iter().find(|(endings, _)| has(endings)).map_or(&UNKNOWN, |(_, syntax)| syntax)
    }

    /// The length of the opener, if a comment runs from between these two to the end of the line.
    fn line_opener(&self, before: &[u8], rest: &[u8]) -> Option<usize> {
        let find = |openers: &[&str]| openers.iter().find(|it| starts_with(rest, it)).map(|it| it.len());
        let is_url = before.ends_with(b":") && rest.starts_with(b"//") && !rest.starts_with(b"// ");
        let is_flag = || {
            let name = rest.strip_prefix(b"--").filter(|name| name.first().is_some_and(u8::is_ascii_alphabetic));
            name.is_some_and(|name| {
                !["nosem", "agentsec:", "gitleaks:", "pragma:"].iter().any(|it| starts_with(name, it))
            })
        };
        let starts_word = match before.last() {
            None | Some(b' ' | b'\t') => true,
            Some(b';' | b')') => rest[0] == b'#',
            Some(b'&') => rest[0] != b'#',
            Some(_) => false,
        };
        find(self.anywhere)
            .filter(|_| !is_url)
            .or_else(|| find(self.spaced).filter(|_| starts_word && !is_flag()))
            .or_else(|| find(self.leading).filter(|_| before.trim_ascii_end().is_empty()))
    }

    /// The length of the string, character, regular expression or escape that starts between these two.
    fn literal(&self, before: &[u8], rest: &[u8]) -> Option<usize> {
        match rest {
            [b'\\', _, ..] => Some(2),
            [b'\'', after @ ..] if is_apostrophe(before, after) => None,
            [quote, ..] if self.quotes.contains(quote) => self.string(rest),
            [b'\'', b'\\', _, b'\'', ..] => Some(4),
            [b'\'', _, b'\'', ..] => Some(3),
            [b'/', after @ ..] if self.has_regexes => {
                let expects_value = before.trim_ascii_end().last().is_none_or(|last| b"(,=:[!&|?~".contains(last));
                let near = &after[..after.len().min(MAX_REGEX_BYTES)];
                expects_value.then(|| unescaped(near, b"/")).flatten().map(|end| end + 2)
            }
            _ => None,
        }
    }

    fn string(&self, rest: &[u8]) -> Option<usize> {
        let (quote, body) = rest.split_at(if rest.starts_with(&[rest[0]; 3]) { 3 } else { 1 });
        // In a raw string, a backslash may come last.
        match unescaped(body, quote).or_else(|| memchr::memmem::find(body, quote)) {
            Some(end) => Some(end + 2 * quote.len()),
            // This quote ends a string of an earlier line.
            None if self.is_loose || body.first().is_some_and(|next| b",;)".contains(next)) => Some(quote.len()),
            None => Some(rest.len()),
        }
    }
}

impl Reader {
    pub fn new(syntax: &'static Syntax, text: &str) -> Self {
        Self {
            syntax,
            last_closers: syntax.blocks.iter().map(|(_, closer)| text.rfind(closer)).collect(),
            awaited: None,
        }
    }

    /// The bytes of `line` that are inside comments, in order. It starts at `offset` of the text.
    pub fn comments(&mut self, line: &str, offset: usize) -> Vec<Range<usize>> {
        let (line, mut comments, mut at) = (line.as_bytes(), Vec::new(), 0);
        let mut may_go_on = true;
        while at < line.len() {
            let (before, rest) = line.split_at(at);
            if let Some(closer) = self.awaited {
                let length = memchr::memmem::find(rest, closer.as_bytes());
                comments.push(at..at + length.unwrap_or(rest.len()));
                self.awaited = Some(closer).filter(|_| length.is_none() && may_go_on);
                at += length.map_or(rest.len(), |length| length + closer.len());
            } else if let Some(index) = self.syntax.blocks.iter().position(|(opener, _)| starts_with(rest, opener)) {
                let (opener, closer) = self.syntax.blocks[index];
                // A glob such as `dist/*` must not turn the rest of the file into a comment.
                let is_glob = before.last().is_some_and(|last| last.is_ascii_alphanumeric() || b"*./}".contains(last));
                may_go_on = !is_glob;
                let is_closed = self.last_closers[index].is_some_and(|last| last > offset + at);
                at += opener.len();
                self.awaited = Some(closer).filter(|_| is_closed && (may_go_on || at < line.len()));
            } else if let Some(length) = self.syntax.line_opener(before, rest) {
                comments.push(at + length..line.len());
                break;
            } else {
                at += self.syntax.literal(before, rest).unwrap_or(1);
            }
        }
        comments
    }
}

fn starts_with(text: &[u8], start: &str) -> bool {
    text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
}

/// As in `it's` and `1'000`, but not in `f'text'`.
fn is_apostrophe(before: &[u8], after: &[u8]) -> bool {
    let word = before.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric());
    let is_prefix = word.clone().count() <= 2 && word.clone().all(|byte| b"bfrtuBEFLNRU".contains(byte));
    !is_prefix && after.first().is_some_and(u8::is_ascii_alphanumeric)
}

/// Where `closer` first stands with no backslash to escape it.
fn unescaped(text: &[u8], closer: &[u8]) -> Option<usize> {
    let mut at = 0;
    while !text.get(at..)?.starts_with(closer) {
        at += if text.get(at) == Some(&b'\\') { 2 } else { 1 };
    }
    Some(at)
}
