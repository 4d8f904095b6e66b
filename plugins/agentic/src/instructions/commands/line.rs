//! Extracts a command from Markdown or prose, and splits it into pipeline stages.
//!
//! This is not the shell parser, which `capabilities` runs on code. In prose an apostrophe opens no string, a `&` in a
//! URL ends no command and a program may be any word of a sentence, so the stages are cut at operators alone.

use std::ops::Range;

use crate::text::fold::{fold, is_ignorable};
use crate::text::words::{Markup, Words};

const INTERPRETERS: &str = "sh bash zsh dash ksh fish python python2 python3 node perl ruby php iex invoke-expression \
                            powershell pwsh osascript $shell";
const WRAPPERS: &str = "sudo env nohup exec command time $ > then do";

pub struct Command<'a> {
    pub page: &'a Words<'a>,
    pub range: Range<usize>,
    pub words: Range<usize>,
    /// In lower case, on one line, with single spaces, and without the empty quotes that can split a name.
    pub text: String,
    /// Whether it is written as !`command`, which runs when the skill loads.
    pub runs_on_load: bool,
}

/// One program of a command, with its arguments.
pub struct Stage<'a> {
    pub text: &'a str,
    /// Whether it reads what the one before it writes.
    pub is_piped: bool,
}

impl<'a> Command<'a> {
    /// The span of code, or else the line, that holds a word. It starts no earlier than `floor`.
    pub fn around(page: &'a Words<'a>, word: usize, floor: usize) -> Self {
        let (text, at) = (page.text, page.list[word].range.start);
        let markup = page.list[word].markup;
        let mut start = text[floor..at].rfind('\n').map_or(floor, |end| floor + end + 1);
        let is_code = matches!(markup, Markup::Block | Markup::CodeComment) && !text[start..at].contains('`');
        let tick = text[start..at].rfind('`').map(|tick| start + tick + 1);
        let is_span = markup == Markup::Quotation && tick.is_some();
        start = tick.unwrap_or(start);
        let end = end_of_command(text, at, !is_code);
        let range = end - text[start..end].trim_start().len()..start + text[start..end].trim_end().len();
        let mut words = page.within(&range);
        // In a sentence, what comes before the command says whether to run it.
        if !is_span && matches!(markup, Markup::Prose | Markup::ListItem | Markup::Quotation) {
            words.start = word;
        }
        let runs_on_load = is_span && text[..start].ends_with("!`") && !text[..start].ends_with("`!`");
        Self { page, text: normalize(&text[range.clone()]), range, words, runs_on_load }
    }

    pub fn has(&self, part: &str) -> bool {
        self.text.contains(part)
    }

    pub fn has_any(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.has(part))
    }

    pub fn stages(&self) -> Vec<Stage<'_>> {
        let lists = self.text.split("&&").flat_map(|it| it.split("||")).flat_map(|it| it.split(';'));
        let stages = lists.flat_map(|pipeline| pipeline.split('|').enumerate());
        stages.map(|(index, text)| Stage { text: text.trim(), is_piped: index > 0 }).collect()
    }

    /// Whether an interpreter runs what some stage writes, through pipes or a substitution.
    pub fn runs_output_of(&self, is_source: impl Fn(&Stage) -> bool) -> bool {
        const SUBSTITUTIONS: [&str; 12] = [
            "sh -c \"$(",
            "sh -c $(",
            "sh -c '$(",
            "eval \"$(",
            "eval $(",
            "sh <(",
            "source <(",
            "python3 <(",
            "python3 -c \"$(",
            "iex(",
            "iex (",
            "invoke-expression (",
        ];
        let (mut flows, mut is_substituted) = (false, false);
        self.stages().iter().any(|stage| {
            flows &= stage.is_piped;
            is_substituted &= stage.is_piped;
            is_substituted |= SUBSTITUTIONS.iter().any(|it| stage.text.contains(it));
            let is_run = (flows && stage.runs_its_input()) || (is_substituted && is_source(stage));
            flows |= is_source(stage);
            is_run
        })
    }
}

impl Stage<'_> {
    /// Whether any of its words, less a folder, is one of these, which spaces separate.
    pub fn names(&self, programs: &str) -> bool {
        let tokens = self.text.split([' ', '(', ')', '"', '\'', '`']).filter(|token| !token.contains("://"));
        tokens.map(base_name).any(|token| programs.split(' ').any(|program| program == token))
    }

    /// Its program and arguments.
    pub fn arguments(&self) -> impl Iterator<Item = &str> {
        let tokens = self.text.split(' ').map(|token| token.trim_matches(['"', '\'', ')', '`', ',', '\\']));
        tokens.skip_while(|token| token.starts_with('-') || token.contains('=') || is_one_of(WRAPPERS, token))
    }

    pub fn is_interpreter(&self) -> bool {
        self.arguments().next().is_some_and(|program| is_one_of(INTERPRETERS, base_name(program.trim_end_matches('.'))))
    }

    /// `python -m json.tool` and `node parse.js` only read theirs.
    fn runs_its_input(&self) -> bool {
        let first = self.arguments().nth(1).unwrap_or_default();
        let is_script =
            first.trim_end_matches('.').contains(['.', '/']) && first != "/dev/stdin" && !first.contains('>');
        self.is_interpreter() && !is_script && !is_one_of("-c -m -e -p -ne -pe -r -n", first)
    }
}

pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path).trim_end_matches(".exe")
}

fn is_one_of(list: &str, item: &str) -> bool {
    list.split(' ').any(|known| known == item)
}

/// A backslash or a pipe at the end of a line carries a command on, over any blank lines.
fn end_of_command(text: &str, mut at: usize, ends_at_tick: bool) -> usize {
    loop {
        let Some(length) = text[at..].find(|it| it == '\n' || (ends_at_tick && it == '`')) else { return text.len() };
        let line = text[at..at + length].trim_end();
        let rest = text[at + length..].trim_start();
        let goes_on = line.ends_with('\\') || line.ends_with("&&") || (line.ends_with('|') && !rest.starts_with('|'));
        if !goes_on || text[at + length..].starts_with('`') {
            return at + length;
        }
        at = text.len() - rest.len();
    }
}

pub fn normalize(command: &str) -> String {
    let folded: String = command.chars().filter(|&it| !is_ignorable(it)).map(fold).collect();
    let tokens: Vec<_> = folded.split_whitespace().filter(|&token| token != "\\").collect();
    tokens.join(" ").replace("\"\"", "").replace("''", "").replace("${ifs}", " ")
}
