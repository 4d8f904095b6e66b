//! Reads the comments of a test file that say where a rule must match, and where it must not.
//!
//! The engine's tests include this file by its path, so it imports nothing but `listed_ids` from its parent.

use super::listed_ids;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expectation {
    Finding,
    NoFinding,
    /// A known fault of the rule. Either result passes.
    Todo,
    /// It depends on the edition of Semgrep. Either result passes.
    Either,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Annotation<'a> {
    /// Such as `ruleid`.
    pub keyword: &'a str,
    /// Empty if the comment has none.
    pub rule_id: &'a str,
    /// The comment's own.
    pub line: u32,
    /// The line that it is about: the next that is not just another annotation.
    pub target: u32,
}

impl Annotation<'_> {
    pub fn expectation(&self) -> Expectation {
        match self.keyword {
            "ruleid" => Expectation::Finding,
            "ok" => Expectation::NoFinding,
            "todoruleid" | "todook" => Expectation::Todo,
            _ => Expectation::Either,
        }
    }
}

/// Those with one of Semgrep's keywords.
pub fn read(text: &str) -> Vec<Annotation<'_>> {
    read_with(text, is_semgrep_keyword)
}

pub fn read_with(text: &str, is_keyword: impl Fn(&str) -> bool) -> Vec<Annotation<'_>> {
    let mut annotations = Vec::<Annotation>::new();
    for (line, content) in (1..).zip(text.lines()) {
        let found = content.match_indices(':').find_map(|(colon, _)| {
            let words = content[..colon].trim_end();
            let (before, keyword) = words.split_at(words.trim_end_matches(|it: char| it.is_ascii_alphabetic()).len());
            Some((is_keyword(keyword).then(|| before_opener(before))??, keyword, &content[colon + 1..]))
        });
        let Some((code, keyword, mut rest)) = found else { continue };
        if !code.contains(char::is_alphanumeric) {
            annotations.iter_mut().rev().take_while(|above| above.target == line).for_each(|above| above.target += 1);
        }
        // Further keywords speak of other editions of Semgrep.
        while let Some((_, after)) = rest.split_once(':').filter(|(word, _)| is_keyword(word.trim())) {
            rest = after;
        }
        let mut ids = listed_ids(rest);
        if ids.is_empty() {
            ids.push("");
        }
        annotations.extend(ids.into_iter().map(|rule_id| Annotation { keyword, rule_id, line, target: line + 1 }));
    }
    annotations
}

pub fn is_semgrep_keyword(word: &str) -> bool {
    let word = ["deep", "pro"].iter().find_map(|edition| word.strip_prefix(edition)).unwrap_or(word);
    matches!(word.strip_prefix("todo").unwrap_or(word), "ruleid" | "ok")
}

/// If a line's start ends with the opener of a comment, the code before that.
fn before_opener(start: &str) -> Option<&str> {
    let (trimmed, alone) = (start.trim_end(), start.trim());
    // Openers that are also operators count only at the start of a line.
    let is_run = |mark: char, least: usize| alone.len() >= least && alone.chars().all(|it| it == mark);
    if is_run('-', 2)
        || [';', '%', '*'].into_iter().any(|mark| is_run(mark, 1))
        || alone == "::"
        || trimmed != start && (alone == "'" || alone.eq_ignore_ascii_case("rem"))
    {
        return Some("");
    }
    let padded = |opener: &str, padding: char, least: usize| {
        let bare = trimmed.trim_end_matches(padding);
        bare.strip_suffix(opener).filter(|_| trimmed.len() - bare.len() >= least)
    };
    let plain = ["#", "//", "//!", "(*", "<%--", "{{--", "@*"].iter().find_map(|opener| trimmed.strip_suffix(opener));
    plain.or_else(|| padded("/", '*', 1)).or_else(|| padded("<!", '-', 2)).or_else(|| padded("{{!", '-', 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_kind_of_comment_is_read_and_no_code() {
        for (text, expected) in [
            ("# ruleid: a\r\nf()", "Finding a 2"),
            ("//ruleid:a,b.c\nf()", "Finding a 2, Finding b.c 2"),
            ("  /* ok: a*/", "NoFinding a 2"),
            ("{/* ruleid: a */}", "Finding a 2"),
            ("<!-- todoruleid: a-->", "Todo a 2"),
            ("(* todook: a *)", "Todo a 2"),
            ("-- ok: a since it is constant, and short", "NoFinding a 2"),
            (";; ruleid : a", "Finding a 2"),
            ("{{!-- ruleid: a --}}\n\nREM ok: b\n\n' ok: c", "Finding a 2, NoFinding b 4, NoFinding c 6"),
            ("{# ruleid: a #}", "Finding a 2"),
            ("{{-- ruleid: a, b --}}", "Finding a 2, Finding b 2"),
            ("// ruleid: deepok: a\n\n// proruleid: b", "Finding a 2, Either b 4"),
            ("# ruleid: a\n# ok: b\nf()", "Finding a 3, NoFinding b 3"),
            ("# ruleid: a\nf() # ruleid: a\nf()", "Finding a 2, Finding a 3"),
            ("# ruleid:", "Finding  2"),
            ("reply({ ok: true })\n  ok: true,\n- ok: a\nx = 'ok: a'\n# look: a\n# it is ok: a", ""),
        ] {
            let shown = |it: &Annotation| format!("{:?} {} {}", it.expectation(), it.rule_id, it.target);
            assert_eq!(read(text).iter().map(shown).collect::<Vec<_>>().join(", "), expected, "{text}");
        }
    }
}
