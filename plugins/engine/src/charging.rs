//! Tells the host which rule to charge with time, and with a trap.

use std::cell::RefCell;

use agentsec_sdk::diagnostics;

thread_local! {
    static RULE: RefCell<String> = RefCell::default();
}

/// The rule is charged until the next is named. One call to the host for each rule is a good part of a small file's cost.
pub fn enter(id: &str) {
    RULE.with_borrow_mut(|current| {
        if current != id {
            id.clone_into(current);
            diagnostics::enter_rule(id);
        }
    });
}

pub fn leave() {
    enter("");
}

/// For work that all rules share, which the first to need it merely sets off.
pub fn for_no_rule<T>(work: impl FnOnce() -> T) -> T {
    let outer = RULE.with_borrow(String::clone);
    leave();
    let result = work();
    enter(&outer);
    result
}
