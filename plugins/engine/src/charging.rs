//! Tells the host which rule to charge with time, and with a trap.

use std::cell::RefCell;

use agentsec_sdk::diagnostics;

thread_local! {
    static RULE: RefCell<String> = RefCell::default();
}

pub fn for_rule<T>(id: &str, work: impl FnOnce() -> T) -> T {
    let outer = RULE.replace(id.to_owned());
    diagnostics::enter_rule(id);
    let result = work();
    diagnostics::enter_rule(&outer);
    RULE.set(outer);
    result
}

/// For work that all rules share, which the first to need it merely sets off.
pub fn for_no_rule<T>(work: impl FnOnce() -> T) -> T {
    for_rule("", work)
}
