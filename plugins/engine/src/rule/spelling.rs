//! Tells a mistake from a part of Semgrep's syntax that this engine does not support.

/// Semgrep's names for the languages that this engine lacks.
const LANGUAGES: &str = "aliengrep apex c++ cairo circom clojure cpp dart elixir ex fga gosu hack html jsonnet julia \
    lisp lua move_on_aptos move_on_sui ocaml powershell promql proto proto3 protobuf ql r scala scheme sol \
    solidity swift vb vue xml";
const MODES: &str = "extract join step steps";
/// Semgrep's keys that this engine does not support.
const KEYS: &str = "anywhere as dest-language dest-rules equivalences extract fqn join kind metavariable-name module \
    modules pattern-where-python project-depends-on r2c-internal-project-depends-on reduce replace-labels request \
    response semgrep-internal-metavariable-name semgrep-internal-pattern-anywhere steps transform validators";
const OPTIONS: &str = "arrow_is_function attr_expr cpp_parsing_pref decorators_order_matters flddef_assign \
    go_deeper_expr go_deeper_stmt implicit_ellipsis implicit_return interfile let_is_var taint_fixpoint_timeout \
    taint_intrafile taint_match_on unify_ids_strictly xml_attrs_implicit_ellipsis xml_children_ordered \
    xml_singleton_loose_matching";
/// How PCRE2 starts a reference to a group by its name.
const REFERENCES: [&str; 10] = ["\\k<", "\\k'", "\\k{", "\\g<", "\\g'", "\\g{", "(?P=", "(?P>", "(?&", "(?(<"];

pub fn is_language(name: &str) -> bool {
    lists(LANGUAGES, &name.to_ascii_lowercase())
}

pub fn is_mode(name: &str) -> bool {
    lists(MODES, name)
}

pub fn is_key(name: &str) -> bool {
    lists(KEYS, name) || super::keys::is_read_anywhere(name)
}

pub fn is_option(name: &str) -> bool {
    lists(OPTIONS, name)
}

/// Whether a regex has a branch reset, a callout, `\X`, `\C`, a verb, or a reference to a later group by its name.
pub fn has_unsupported_pcre(regex: &str) -> bool {
    let starts_feature = |rest: &str| {
        let mut references = REFERENCES.iter().filter_map(|start| rest.strip_prefix(start));
        ["(?|", "(?C", "\\X", "\\C"].iter().any(|start| rest.starts_with(start))
            || rest.strip_prefix("(*").is_some_and(|verb| verb.starts_with(char::is_alphabetic))
            || references.any(|rest| {
                let name = rest.split(['>', '\'', '}', ')']).next().unwrap_or(rest);
                ["(?<", "(?P<", "(?'"].iter().any(|group| rest.contains(&format!("{group}{name}")))
            })
    };
    let mut is_escaped = false;
    regex.char_indices().any(|(at, character)| {
        let found = !is_escaped && starts_feature(&regex[at..]);
        is_escaped = !is_escaped && character == '\\';
        found
    })
}

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}
