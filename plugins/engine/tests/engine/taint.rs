//! Taint within a function.

use crate::support::{check, rule, scan};

pub const RULE: &str = "
mode: taint
pattern-sources: [{pattern: source()}]
pattern-sinks: [{pattern: sink(...)}]
pattern-sanitizers: [{pattern: clean(...)}]";

fn python(code: &str) {
    check("python", "a.py", RULE, code);
}

#[test]
fn taint_follows_assignments_and_calls() {
    python(
        "
a = source()
b = f'x{a.strip()}'
sink(unknown(b))  # HIT
sink(clean(b))
b = 'x'
sink(b)
[x for x in sink(a)]  # HIT
[sink(y) for y in a]  # HIT
def f(a): sink(a)
def g(): sink(a)  # HIT",
    );
}

#[test]
fn branches_and_loops_are_joined() {
    python(
        "
def f(c):
    a = b = ''
    for _ in c:
        sink(a)  # HIT
        a = b
        b = source()
    if c:
        d = source()
        return
    sink(d)
    while True:
        e = source()
        if c: break
        e = ''
    sink(e)  # HIT",
    );
}

#[test]
fn a_value_replaced_in_both_try_and_except_is_clean() {
    python(
        "
a = b = source()
try:
    a = 'x'
    b = 'x'
except E:
    a = 'y'
finally:
    f()
sink(a)
sink(b)  # HIT",
    );
}

#[test]
fn code_that_cannot_run_is_not_reached() {
    python(
        "
DEBUG = False
a = source()
if DEBUG: sink(a)
if 2 * 3 > 5: b = ''
else: b = a
sink(b)
match 'x':
    case 'y': sink(a)
    case 'x': sink(a)  # HIT
    case _: sink(a)",
    );
}

#[test]
fn fields_keys_and_positions_are_apart() {
    python(
        "
o.a = source()
sink(o.a.b)  # HIT
sink(o.c)
sink(o)  # HIT
d = {'k': source(), 'l': 1}
sink(d['l'])
sink(d[any])  # HIT
p, q = 1, source()
sink(p)
sink(q)  # HIT",
    );
}

#[test]
fn taint_reaches_destructured_parameters_and_closures() {
    let body = "
mode: taint
pattern-sources: [{patterns: [{pattern: 'on(function ($P) {...})'}, {focus-metavariable: $P}]}]
pattern-sinks: [{pattern: sink(...)}]";
    check(
        "javascript",
        "a.js",
        body,
        "
on(({ body: { name }, ...rest }) => {
  sink(name) // HIT
  let late
  later(() => { late = rest })
  sink(late) // HIT
  { const name = 1; sink(name) }
  switch (k) {
    case 1: k = name
    case 2: sink(k); break // HIT
    default: sink(k)
  }
})",
    );
}

#[test]
fn side_effects_propagators_and_labels() {
    let body = "
mode: taint
pattern-sources:
  - {patterns: [{pattern: read_into($X)}, {focus-metavariable: $X}], by-side-effect: true, label: RAW}
  - {pattern: $A + $B, label: JOINED, requires: RAW}
pattern-propagators: [{pattern: $TO.add($FROM), from: $FROM, to: $TO}]
pattern-sanitizers: [{patterns: [{pattern: check($X)}, {focus-metavariable: $X}], by-side-effect: true}]
pattern-sinks: [{pattern: sink(...), requires: RAW and JOINED}]";
    check(
        "python",
        "a.py",
        body,
        "
read_into(a)
sink(a)
items.add(a + 'x')
sink(items)  # HIT
check(items)
sink(items)",
    );
}

#[test]
fn a_trace_never_names_a_source_that_was_overwritten() {
    let code = "a = source()\na = source()\nb = a\nsink(b)";
    let finding = scan(&rule("python", RULE), "a.py", code).findings.remove(0);
    let steps: Vec<_> = finding
        .trace
        .iter()
        .map(|step| (step.span.start, &code[step.span.start as usize..step.span.end as usize]))
        .collect();
    assert_eq!(steps, [(17, "source()"), (26, "b"), (32, "sink(b)")]);
}
