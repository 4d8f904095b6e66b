//! Laws of the pattern matcher, on expressions that are drawn at random.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{rule, scan, seeded};

/// Python and JavaScript spell all of these alike.
#[derive(Debug, Clone, PartialEq)]
enum Code {
    Name(&'static str),
    Call(&'static str, Vec<Code>),
    Method(Box<Code>, &'static str),
    List(Vec<Code>),
}

impl Code {
    /// `space` stands wherever white space may.
    fn spelt(&self, space: &str) -> String {
        let all =
            |items: &[Self]| items.iter().map(|it| it.spelt(space)).collect::<Vec<_>>().join(&format!(",{space}"));
        match self {
            Self::Name(name) => (*name).to_owned(),
            Self::Call(name, arguments) => format!("{name}({space}{}{space})", all(arguments)),
            Self::Method(receiver, name) => format!("{}.{name}({space})", receiver.spelt(space)),
            Self::List(items) => format!("[{space}{}]", all(items)),
        }
    }

    fn holds(&self, wanted: &Self) -> bool {
        self == wanted
            || match self {
                Self::Name(_) => false,
                Self::Method(receiver, _) => receiver.holds(wanted),
                Self::Call(_, items) | Self::List(items) => items.iter().any(|item| item.holds(wanted)),
            }
    }
}

fn code() -> impl Strategy<Value = Code> {
    select(&["a", "b", "c"][..]).prop_map(Code::Name).prop_recursive(3, 12, 3, |inner| {
        let (items, names) = (prop::collection::vec(inner.clone(), 0..3), select(&["f", "g"][..]));
        prop_oneof![
            (names.clone(), items.clone()).prop_map(|(name, arguments)| Code::Call(name, arguments)),
            (inner, names).prop_map(|(receiver, name)| Code::Method(receiver.into(), name)),
            items.prop_map(Code::List),
        ]
    })
}

/// Whether `sink(PATTERN)` matches a call with these arguments. It must be so in each language and layout alike.
fn matches(pattern: &str, arguments: &[Code]) -> bool {
    let body = format!("pattern: {}", serde_json::Value::from(format!("sink({pattern})")));
    let call = Code::Call("sink", arguments.to_vec());
    let found = [("python", "a.py", ""), ("python", "a.py", "\r\n\t"), ("javascript", "a.js", " /* é */ ")]
        .map(|(language, path, space)| scan(&rule(language, &body), path, &call.spelt(space)).findings.len());
    assert!(found == [0; 3] || found == [1; 3], "{found:?}");
    found[0] == 1
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn code_matches_itself_and_nothing_else(own in code(), other in code()) {
        let pattern = own.spelt(" ");
        prop_assert_eq!(matches(&pattern, std::slice::from_ref(&other)), own == other);
        prop_assert!(matches(&pattern, &[own]));
    }

    #[test]
    fn a_metavariable_stands_for_one_thing(first in code(), second in code()) {
        prop_assert!(matches("$X, $X", &[first.clone(), first.clone()]));
        prop_assert!(matches("$X, $Y", &[first.clone(), second.clone()]));
        prop_assert_eq!(matches("$X, $X", &[first.clone(), second.clone()]), first == second);
    }

    #[test]
    fn an_ellipsis_stands_for_any_run(arguments in prop::collection::vec(code(), 1..5), chosen: Index) {
        let wanted = chosen.get(&arguments);
        let spelt = wanted.spelt("");
        let [anywhere, first, last] = [format!("..., {spelt}, ..."), format!("{spelt}, ..."), format!("..., {spelt}")];
        prop_assert!(matches(&anywhere, &arguments));
        prop_assert_eq!(matches(&first, &arguments), arguments.first() == Some(wanted));
        prop_assert_eq!(matches(&last, &arguments), arguments.last() == Some(wanted));
    }

    #[test]
    fn a_deep_pattern_finds_any_part(whole in code(), name in select(&["a", "b", "c"][..])) {
        let pattern = format!("<... {name} ...>");
        prop_assert_eq!(matches(&pattern, std::slice::from_ref(&whole)), whole.holds(&Code::Name(name)));
    }
}
