//! Reads the text around a secret, never further than a fixed distance.

use std::ops::Range;

use crate::context::dialect::Dialect;
use crate::context::line::Line;
use crate::context::{in_list, words};

/// How far back to look for the lines that open a secret's enclosing blocks.
const WINDOW: usize = 2048;
/// The extent of its neighbourhood on each side, in bytes and in lines.
const NEAR: usize = 400;
const NEAR_LINES: usize = 3;
/// A longer line is minified or generated.
const MAX_LINE_LEN: usize = 1000;
/// How much of the line before a value is read.
pub const BEFORE_LEN: usize = 120;

pub struct Surroundings<'a> {
    text: &'a str,
    range: Range<usize>,
}

impl<'a> Surroundings<'a> {
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { text, range }
    }

    pub fn value(&self) -> &'a str {
        &self.text[self.range.clone()]
    }

    pub fn start(&self) -> usize {
        self.range.start
    }

    /// What follows it on its line.
    pub fn after(&self) -> &'a str {
        self.ahead(NEAR).split('\n').next().unwrap_or_default()
    }

    /// It, and the few lines to each side.
    pub fn neighbours(&self) -> &'a str {
        let before: usize = self.behind(NEAR).split_inclusive('\n').rev().take(NEAR_LINES + 1).map(str::len).sum();
        let after: usize = self.ahead(NEAR).split_inclusive('\n').take(NEAR_LINES + 1).map(str::len).sum();
        &self.text[self.range.start - before..self.range.end + after]
    }

    /// The lines that open the blocks which contain it, by indentation, from the innermost.
    pub fn enclosing_lines(&self) -> impl Iterator<Item = &'a str> {
        let indentation = |line: &str| line.len() - line.trim_start().len();
        let text = self.behind(WINDOW);
        // The furthest line may be cut short.
        let text = if text.len() < self.range.start { text.split_once('\n').map_or("", |it| it.1) } else { text };
        let mut lines = text.rsplit('\n');
        let mut depth = lines.next().map_or(0, indentation);
        lines.filter_map(move |line| {
            let is_heading = indentation(line) < depth && !line.trim().is_empty() && !starts_comment(line);
            is_heading.then(|| {
                depth = indentation(line);
                line.trim()
            })
        })
    }

    /// Whether one of `markers`, which are in lower case, is among its neighbours.
    pub fn mentions(&self, markers: &[&str]) -> bool {
        let neighbours = self.neighbours().to_ascii_lowercase();
        markers.iter().any(|marker| neighbours.contains(marker))
    }

    pub fn follows_any(&self, endings: &[&str]) -> bool {
        endings.iter().any(|ending| self.text[..self.range.start].ends_with(ending))
    }

    /// Whether it is a parameter of a URL.
    pub fn is_in_query(&self) -> bool {
        let Some(before) = self.line_before(BEFORE_LEN).strip_suffix('=') else { return false };
        let before = before.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || "-_.".contains(it));
        before.ends_with(['?', '&']) || before.ends_with("&amp;") || before.ends_with('\\')
    }

    /// Whether it applies only where a setting is missing.
    pub fn is_fallback(&self) -> bool {
        let line_before = self.line_before(BEFORE_LEN).trim_end_matches(['"', '\'', '`', ' ']);
        let is_in_lookup =
            line_before.ends_with(',') && words(line_before).any(|word| in_list("env environ get getenv fetch", word));
        is_in_lookup
            || line_before.rsplit_once("${").is_some_and(|(_, inside)| !inside.contains('}'))
            || ["||", "??", "?:", "?=", " or", "default=", "default:", "default ="]
                .iter()
                .any(|it| line_before.ends_with(it))
    }

    pub fn is_commented(&self, dialect: Dialect) -> bool {
        let line_before = self.line_before(MAX_LINE_LEN).trim_start();
        starts_comment(line_before) || line_before.starts_with(if dialect == Dialect::Code { "//" } else { ";" })
    }

    /// The option that it is given to on a command line, without its dashes.
    pub fn option(&self) -> Option<&'a str> {
        self.line_before(BEFORE_LEN)
            .trim_end_matches(['=', ' ', '"', '\''])
            .rsplit([' ', '\t'])
            .next()?
            .strip_prefix("--")
    }

    /// Whether it is in the fragment of a link, which is made to be passed on.
    pub fn is_in_fragment(&self) -> bool {
        let word = self.line_before(BEFORE_LEN).rsplit([' ', '"', '\'']).next().unwrap_or_default();
        word.contains("://") && word.contains('#') && word.ends_with('=')
    }

    /// Whether it is in a block of Markdown code that names its language.
    pub fn is_fenced(&self) -> bool {
        let mut fences = self.behind(WINDOW).rsplit('\n').filter_map(|line| line.trim().strip_prefix("```"));
        fences.next().is_some_and(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_alphabetic()))
    }

    /// The few lines that lead up to it.
    pub fn introduction(&self) -> &'a str {
        let length: usize = self.behind(NEAR).split_inclusive('\n').rev().take(NEAR_LINES + 1).map(str::len).sum();
        &self.text[self.range.start - length..self.range.start]
    }

    /// Whether the lines before it have one of these words, other than in a host's name or a path.
    pub fn is_introduced_as(&self, list: &str) -> bool {
        let pieces = self.introduction().split_whitespace().map(|it| it.trim_end_matches('.'));
        pieces
            .filter(|it| it.len() < 40 && !it.contains(['.', '@', '/']))
            .flat_map(words)
            .any(|word| in_list(list, word))
    }

    /// Whether its line or one of its headings calls it an example.
    pub fn is_called_example(&self) -> bool {
        // A colon just before it ends the name of a user.
        let line_before = self.line_before(BEFORE_LEN).trim_end_matches(':');
        line_before.contains("e.g.")
            || line_before.contains("or example")
            || self.enclosing_lines().chain([line_before]).any(says_example)
    }

    pub fn is_in_doc_comment(&self) -> bool {
        ["* ", "/// ", "//! ", ">>> "]
            .iter()
            .any(|marker| self.line_before(MAX_LINE_LEN).trim_start().starts_with(marker))
    }

    pub fn is_in_block_comment(&self) -> bool {
        let mut lines = self.behind(WINDOW).rsplit('\n').map(str::trim_start);
        lines.find(|line| line.starts_with("/*") || line.contains("*/")).is_some_and(|line| !line.contains("*/"))
    }

    /// Whether it is in a block comment that shows a request or a response.
    pub fn is_in_commented_json(&self) -> bool {
        self.line_before(BEFORE_LEN).trim_start().starts_with('"')
            && self.follows_any(&["\": \""])
            && self.is_in_block_comment()
    }

    /// The user before it, if it is the password in a URL.
    pub fn user(&self) -> &'a str {
        self.line_before(BEFORE_LEN).trim_end_matches(':').rsplit('/').next().unwrap_or_default()
    }

    /// Whether it is in a docstring, or in a long string that is called an example.
    pub fn is_in_documentation_string(&self, triple_quotes: &[usize]) -> bool {
        let passed = triple_quotes.partition_point(|&at| at < self.range.start);
        if passed % 2 == 0 {
            return false;
        }
        let head = Self::new(self.text, triple_quotes[passed - 1]..self.range.start);
        let (line_before, before) = (head.line_before(BEFORE_LEN), head.behind(NEAR).trim_end_matches('r').trim_end());
        let is_first = before.is_empty() || before.ends_with(':') || before.lines().last().is_some_and(starts_comment);
        says_example(line_before) || (line_before.trim_end_matches('r').trim().is_empty() && is_first)
    }

    /// Whether it is a dummy hash, used so that a failed login takes as long as any other.
    pub fn is_dummy_hash(&self) -> bool {
        words(self.behind(NEAR)).any(|word| in_list("decoy dummy fake timing", word))
    }

    /// Whether it is among the settings of a search box or an app that runs in the browser.
    pub fn configures_browser_client(&self) -> bool {
        self.mentions(&["authdomain", "messagingsenderid"])
            || (self.mentions(&["indexname"])
                && self.mentions(&["appid", "algolia", "docsearch"])
                && !self.mentions(&["admin"]))
    }

    /// Whether it has no quotes, and is a piece of code.
    pub fn is_expression(&self, dialect: Dialect) -> bool {
        let line_before = self.line_before(MAX_LINE_LEN + 1);
        if dialect == Dialect::Configuration || line_before.ends_with(['"', '\'', '`', '>']) {
            return false;
        }
        let is_minified = line_before.len()
            + self.ahead(MAX_LINE_LEN + 1).bytes().take_while(|&it| it != b'\n').count()
            > MAX_LINE_LEN;
        let mut line = Line::default();
        line.advance(line_before.as_bytes(), line_before.len());
        let is_code = dialect == Dialect::Code && line.quote.is_none() && !line.in_comment;
        let has_syntax = self.value().contains(['(', ')', '[', ']', '{', '}', ',']);
        (is_minified && (has_syntax || self.value().starts_with("0x")))
            || (is_code && (has_syntax || self.value().ends_with('!')))
    }

    pub fn is_in_string(&self) -> bool {
        let line_before = self.line_before(MAX_LINE_LEN);
        let mut line = Line::default();
        line.advance(line_before.as_bytes(), line_before.len());
        line.quote.is_some()
    }

    /// Whether it is introduced as a published input that checks an algorithm.
    pub fn is_test_vector(&self) -> bool {
        let introduction = self.introduction().to_ascii_lowercase().replace(['-', '_'], " ");
        ["test vector", "known answer"].iter().any(|it| introduction.contains(it))
    }

    /// Whether it is part of a file's digest, as in a wheel's `RECORD`.
    pub fn is_in_digest(&self) -> bool {
        let before =
            self.line_before(BEFORE_LEN).trim_end_matches(|it: char| it.is_ascii_alphanumeric() || "-_".contains(it));
        [",sha256=", ",sha384=", ",sha512="].iter().any(|it| before.ends_with(it))
    }

    /// Whether more words follow it, as in a label.
    pub fn starts_sentence(&self) -> bool {
        let rest = self.after().split('#').next().unwrap_or_default();
        rest.starts_with(' ') && rest.split_whitespace().count() >= 2
    }

    /// What precedes it on its line.
    pub fn line_before(&self, most: usize) -> &'a str {
        self.behind(most).rsplit('\n').next().unwrap_or_default()
    }

    fn behind(&self, most: usize) -> &'a str {
        &self.text[self.text.ceil_char_boundary(self.range.start.saturating_sub(most))..self.range.start]
    }

    fn ahead(&self, most: usize) -> &'a str {
        &self.text[self.range.end..self.text.floor_char_boundary(self.range.end + most)]
    }
}

/// Where strings in triple quotes open and close, by turns.
pub fn triple_quotes(text: &str) -> Vec<usize> {
    let mut markers: Vec<_> = text.match_indices("\"\"\"").chain(text.match_indices("'''")).collect();
    markers.sort_unstable();
    let mut open = None;
    markers.retain(|&(_, marker)| {
        let counts = open.is_none_or(|it| it == marker);
        if counts {
            open = open.xor(Some(marker));
        }
        counts
    });
    markers.into_iter().map(|(at, _)| at).collect()
}

fn starts_comment(line: &str) -> bool {
    ["#", "// ", "-- ", "; ", "<!--"].iter().any(|marker| line.trim_start().starts_with(marker))
        && !line.trim_start().starts_with("#define")
}

/// Whether it has a name such as `example:` or `login_example =`. A value, a host or a package does not count.
fn says_example(line: &str) -> bool {
    line.split_inclusive([':', '=']).filter(|piece| piece.ends_with([':', '='])).any(|piece| {
        let name = piece[..piece.len() - 1].trim_end_matches(['"', '\'', ' ']);
        let name = name.rsplit([' ', '\t', '"', '\'', '(', '{', ',']).next().unwrap_or_default();
        !name.contains(['.', '/', '@']) && words(name).last().is_some_and(|word| in_list("example examples", word))
    })
}
