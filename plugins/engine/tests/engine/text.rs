//! Texts that are no plain source code: generic patterns, regexes, the analyzers and notebooks.

mod notebooks;

use agentsec_engine::Scanner;
use agentsec_sdk::{File, Setup};
use proptest::prelude::*;
use serde_json::Value;

use crate::support::{check, load, rule, scan};

/// A pattern, a text, and all that is found in it.
type Case<'a> = (&'a str, &'a str, &'a [&'a str]);

#[track_caller]
fn check_found(operator: &str, options: &str, cases: &[Case]) {
    for &(pattern, text, expected) in cases {
        let body = format!("{operator}: {}\noptions: {{{options}}}", Value::from(pattern));
        let outcome = scan(&rule("generic", &body), "a.txt", text);
        assert_eq!(outcome.gaps, [], "{pattern}");
        let found = outcome.findings.iter().map(|found| &text[found.span.start as usize..found.span.end as usize]);
        assert_eq!(found.collect::<Vec<_>>(), expected, "{pattern}");
    }
}

#[track_caller]
fn check_condition(condition: &str, holding: &[&str], others: &[&str]) {
    let body = format!("patterns:\n  - pattern-regex: (?s)\\A(?<X>.+)\n  - {condition}");
    for text in holding.iter().chain(others) {
        let outcome = scan(&rule("regex", &body), "a.txt", text);
        assert_eq!((outcome.findings.len(), outcome.gaps), (usize::from(holding.contains(text)), vec![]), "{text}");
    }
}

#[test]
fn generic_patterns_match_tokens() {
    let cases: &[Case] = &[
        ("a = 1;", "a=1 ;\nba = 1;\na = 12;", &["a=1 ;"]),
        ("k $X", "k one two\nk -\nk é", &["k one"]),
        ("$X = $X", "a = a\na = b", &["a = a"]),
        ("$_GET[$X]", "$_GET[a] b[a]", &["$_GET[a]"]),
        ("é ...", "à é ü", &["é ü"]),
        ("a ... b", "a 1 a 2 b b", &["a 2 b"]),
        ("a ...", "a 1 a 2", &["a 1 a 2"]),
        ("... b", "a\nc b\nd b", &["a\nc b"]),
        ("<$...X> <$...X>", "<a b> <a b>", &["<a b> <a b>"]),
        ("<$...X> <$...X>", "<a b> <a c>", &[]),
    ];
    check_found("pattern", "", cases);
}

#[test]
fn a_generic_match_keeps_to_its_block() {
    let cases: &[Case] = &[
        ("a ...", "x (a b) c", &["a b"]),
        ("a ... d", "x\n  a\nd", &[]),
        ("a b c", "a\n  b\nc", &["a\n  b\nc"]),
        ("a\n  b\nc", "a\n  b\n  x\nc\na b c\na\n  b\nc", &["a\n  b\nc"]),
        (
            "a {\n  ...\n}",
            "a { x }\r\na {\r\n  y\r\n}\r\na {}\r\na {\r\nz\r\n}",
            &["a { x }", "a {\r\n  y\r\n}", "a {}"],
        ),
        ("a ... b", "( ] a\nb", &["a\nb"]),
    ];
    check_found("pattern", "", cases);
}

#[test]
fn a_generic_ellipsis_reaches_only_so_far() {
    let (near, far) = (format!("a{}b", "\n".repeat(10)), format!("a{}b", "\n".repeat(11)));
    check_found("pattern", "", &[("a ... b", &near, &[&near]), ("a ... b", &far, &[]), ("a ... ... b", &far, &[&far])]);
    let block = "a {\n  b\n  c\n}";
    let cases: &[Case] =
        &[("a ...", "a b\nc", &["a b"]), ("a { ... }", block, &[]), ("a {\n  ...\n}", block, &[block])];
    check_found("pattern", "generic_ellipsis_max_span: 0", cases);
}

#[test]
fn generic_comments_are_passed_over_on_request() {
    let text = "a /* é\n*/ b\n// a b\n# a b";
    check_found("pattern", "", &[("a b", text, &["a b", "a b"])]);
    check_found("pattern", "generic_comment_style: cpp", &[("a b", text, &["a /* é\n*/ b", "a b"])]);
    check_found("pattern", "generic_comment_style: shell", &[("a b", "a # c\nb # a b", &["a # c\nb"])]);
}

#[test]
fn aliengrep_nests_brackets() {
    let check = |options: &str, cases| check_found("pattern", &format!("generic_engine: aliengrep, {options}"), cases);
    check("", &[("f(...)", "f(g(x),\n y) z", &["f(g(x),\n y)"]), ("a ... b", "a (b) b b", &["a (b) b"])]);
    check(
        "generic_multiline: false",
        &[
            ("a ...", "a b\r\nc", &["a b"]),
            ("a b", "a\nb", &[]),
            ("a\nb", "a\nb a b", &["a\nb"]),
            ("a .... c", "a b\nc", &["a b\nc"]),
            ("'...'", "'a' b 'c'", &["'a'", "'c'"]),
        ],
    );
    check("generic_caseless: true", &[("key", "KEY", &["KEY"])]);
    check("generic_extra_word_characters: ['-']", &[("k $X", "k a-b c", &["k a-b"])]);
    check("generic_extra_braces: [['<', '>']]", &[("<...>", "<a <b> c>", &["<a <b> c>"])]);
}

#[test]
fn a_generic_pattern_reads_a_metavariable() {
    let within = "metavariable-pattern: {metavariable: $X, language: generic, pattern: DROP ... $T;}";
    let code = "f('DROP TABLE a;')  # HIT\nf('DROPS a;')";
    check("python", "a.py", &format!("patterns:\n  - pattern: f($X)\n  - {within}"), code);
    let part =
        "patterns:\n  - pattern-regex: un(?<X>\\w+)\n  - metavariable-pattern: {metavariable: $X, pattern: safe}";
    check("generic", "a.txt", part, "unsafe HIT\nunsure");
}

#[test]
fn a_pathological_generic_pattern_is_a_gap() {
    let outcome =
        scan(&rule("generic", "pattern: a ... a ... a ... a ... b"), "a.txt", &format!("b {}", "a ".repeat(999)));
    assert!(matches!(&outcome.gaps[..], [gap] if gap.reason.contains("more steps")));
}

#[test]
fn regexes_read_as_in_pcre2() {
    let cases: &[Case] = &[
        (r"a\hb", "a\tb a1b", &["a\tb"]),
        (r"\Qa.b\E+", "a.bb axb", &["a.bb"]),
        (r"\<a\>", "<a> a", &["<a>"]),
        (r"{a}|b{,2}|c{2}", "{a} b{,2} cc", &["{a}", "b{,2}", "cc"]),
        (r"[[a&&b]+", "[a&b]", &["[a&b"]),
        (r"[]\w-.]+", "a-.] b", &["a-.]", "b"]),
        (r"[+--~~]+", "+,-~", &["+,-~"]),
        (r"[^\W\d][[:digit:]]", "11 a1", &["a1"]),
        (r"\bk\w+\b", "ékaé bkb", &["ka"]),
        (r"\d\s", "٣ 3\u{a0}4 ", &["4 "]),
        (r"\101\x42\x{e9}\cI\e", "ABé\t\x1b", &["ABé\t\x1b"]),
        (r"\p{Lu}\P{^Ll}", "Éé aa", &["Éé"]),
        (r"a\Z", "a\na\n", &["a"]),
        (r"^a$", "a\r\nba\na", &["a", "a"]),
        ("a.*$\nb", "a\r\nb", &["a\r\nb"]),
        ("a\n", "a a\n", &["a\n"]),
        ("(?x) a [ ] # comment\n \\# (?#too)", "a #", &["a #"]),
        (r"(a(?i)b)c", "aBc aBC", &["aBc"]),
        (r"(?s)a.(?-s:.)", "a\nb a\n\n", &["a\nb"]),
        (r"(?U)a.+b", "a1b2b", &["a1b"]),
        (r"(?<q>['x])(a)\2\k<q>(?P=q)\g{-1}", "xaaxxa", &["xaaxxa"]),
        (r"(\((?:[^()]|(?1))*\))", "(a(b))", &["(a(b))"]),
        (r"(<)?a(?(1)>|;)", "<a> a; a>", &["<a>", "a;"]),
        (r"(?=a){2}\w(?!b)?\w", "ab cb", &["ab"]),
        (r"a++a|key=\K\w+", "aa key=b", &["b"]),
        (r"(?i)key", "\u{212a}EY", &["\u{212a}EY"]),
    ];
    check_found("pattern-regex", "", cases);
}

#[test]
fn a_regex_finds_its_match_at_the_end_of_a_long_text() {
    let text = format!("{}key=1", "é a b\n".repeat(200_000));
    check_found("pattern-regex", "", &[(r"(?<!#)\bkey=\d", &text, &["key=1"])]);
}

#[test]
fn a_regex_that_cannot_compile_is_a_gap_where_it_is_needed() {
    let yaml = rule("regex", r"pattern-regex: key(\pL{999}){999}");
    assert_eq!(scan(&yaml, "a.txt", "other").gaps, []);
    assert!(matches!(&scan(&yaml, "a.txt", "key").gaps[..], [gap] if gap.reason.contains("cannot be compiled")));
}

#[test]
fn a_metavariable_regex_is_anchored_to_the_whole_text() {
    check_condition("metavariable-regex: {metavariable: $X, regex: x|b.$}", &["x1", "b1", "b1\n"], &["ab1", "b1\nc"]);
}

#[test]
fn entropy_tells_tokens_from_words() {
    let random: String = (1..24_u32).map(|step| char::from(b'0' + (step * step * 31 % 75) as u8)).collect();
    check_condition(
        "metavariable-analysis: {metavariable: $X, analyzer: entropy}",
        &[&random, "904417263851", "qzvkxwjhbgfmtpdn"],
        &["q7Zx", "your_secret_token_here", "getDefaultConnectionString", "CHANGE_THIS_PASSWORD", "000000000000000"],
    );
}

#[test]
fn redos_finds_ambiguous_loops() {
    check_condition(
        "metavariable-analysis: {metavariable: $X, analyzer: {kind: redos}}",
        &["(a+)+$", r"^(\w+\s?)*;", "(a|ab|b)*c", r"(\d|\w)+!", "/(a|A)+$/i"],
        &["(a+)+", "a+b+$", r"(\w+\.)+x", "(ab|ac)*$", "(a++)+$", "(a|A)+$", "(["],
    );
}

fn regexes() -> impl Strategy<Value = String> {
    let atoms = &["a", "b", "ab", "aba", "Bab", "[aA]", "[ab]", ".", r"\b", "^", "é", "(?i)"][..];
    prop::sample::select(atoms).prop_map(str::to_owned).prop_recursive(4, 24, 4, |inner| {
        let wrappers = &[("(", ")?"), ("(", ")*"), ("(", ")+"), ("(?=", ")"), ("(?!", ")"), ("(?>", ")")][..];
        prop_oneof![
            prop::collection::vec(inner.clone(), 2..5).prop_map(|parts| parts.concat()),
            prop::collection::vec(inner.clone(), 2..4).prop_map(|options| format!("(?:{})", options.join("|"))),
            (inner, prop::sample::select(wrappers))
                .prop_map(|(inner, (open, close))| format!("{open}{inner}b?{close}")),
        ]
    })
}

proptest! {
    #![proptest_config(crate::support::seeded(256))]

    /// Beside an option that needs no literal, a regex is never filtered out.
    #[test]
    fn the_prefilter_drops_no_match_of_a_regex(
        regex in regexes(),
        texts in prop::collection::vec("(a|b|ab|B|é| ){0,9}", 16),
    ) {
        let [filtered, unfiltered] = [regex.clone(), format!("(?:{regex})|[yz]")].map(|regex| {
            let loaded = load(&rule("regex", &format!("pattern-regex: '{regex}'"))).unwrap();
            Scanner::new(loaded.set, &Setup::default())
        });
        for text in &texts {
            let is_found = |scanner: &Scanner| !scanner.scan(&File::new("a.txt", text)).findings.is_empty();
            prop_assert_eq!(is_found(&filtered), is_found(&unfiltered), "{}", text);
        }
    }
}
