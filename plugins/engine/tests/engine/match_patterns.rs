//! The names that a language's own patterns bind, as in `match`, `case` and `instanceof`.

use crate::support::{check, check_patterns};

const TAINT: &str = "mode: taint\npattern-sources: [pattern: source()]\npattern-sinks: [pattern: sink(...)]";

#[test]
fn python() {
    let code = "
def f():
    match source():
        case {'a': a, **rest}:
            sink(a)  # HIT
            sink(rest)  # HIT
        case [b, *more] if b:
            sink(more)  # HIT
        case Point(c, y=d) | Pair(d, c):
            sink(c)  # HIT
            sink(d)  # HIT
            sink(y)
            sink(Point)
        case ('e' | 'f') as e:
            sink(e)  # HIT
        case Color.RED:
            sink(Color)
        case g:
            pass
    sink(g)  # HIT
    match 1, source():
        case _, h: sink(h)  # HIT
    match other():
        case [i]: sink(i)
";
    check("python", "a.py", TAINT, code);
}

#[test]
fn a_guard_may_pass_over_an_equal_case() {
    let code = "match 'x':\n    case 'x' if ready(): pass\n    case _: sink(source())  # HIT\n";
    check("python", "a.py", TAINT, code);
}

#[test]
fn a_captured_name_is_no_longer_a_constant() {
    let code = "def f(b):\n    a = 'x'\n    g(a)  # HIT\n    match b:\n        case [a]: g(a)\n";
    check("python", "a.py", "pattern: g('x')", code);
}

#[test]
fn a_placeholder_stands_for_any_pattern() {
    let any = "match $X:\n    case $P: f()";
    check_patterns("python", "a.py", &[(any, &["match a:\n case 1: f()", "match a:\n case [b]: f()"], &["f()"])]);
}

#[cfg(feature = "java")]
#[test]
fn java() {
    let code = "
class A {
    void f(Object other) {
        Object o = source();
        if (o instanceof String a) sink(a); // HIT
        if (other instanceof String a) sink(a);
        if (o instanceof Box(Shape.Line(var b, _), final int c)) sink(b); // HIT
        switch (o) {
            case final String d when !d.isEmpty() -> sink(d); // HIT
            case Box<?>(String e) -> sink(e); // HIT
            case Integer _, Long _ -> sink(other);
            case null, default -> sink(o); // HIT
        }
        if (!(o instanceof String g)) return;
        sink(g); // HIT
    }
}";
    check("java", "A.java", TAINT, code);
    check_patterns(
        "java",
        "A.java",
        &[
            ("$X instanceof File", &["f(a instanceof File b);"], &["f(a instanceof Path b);"]),
            ("(File $F).delete()", &["if (a instanceof File b) b.delete();"], &["if (a instanceof Row b) b.delete();"]),
        ],
    );
}

#[cfg(feature = "csharp")]
#[test]
fn csharp() {
    let code = "
void F(object other) {
    if (Source().Body is string a) Sink(a); // HIT
    if (Source() is Box { Name: var b, Size: > 1 } c) {
        Sink(b); // HIT
        Sink(c); // HIT
        Sink(Name);
    }
    if (other is Box { Name: var d }) Sink(d);
    switch (Source()) {
        case [var e, .. var rest] when e != null: Sink(rest); break; // HIT
        case (int g, _) h: Sink(h); break; // HIT
    }
    var i = Source() switch { { Name: string j } => Sink(j), _ => 0 }; // HIT
    if (Source() is not string k) return;
    Sink(k); // HIT
}";
    check("csharp", "a.cs", &TAINT.replace("source()", "Source()").replace("sink(", "Sink("), code);
}

#[cfg(feature = "ruby")]
#[test]
fn ruby() {
    let code = "
def f(pinned)
  case source()
  in {a:, b: [c, *d], **e} if c
    sink(a) # HIT
    sink(d) # HIT
    sink(e) # HIT
  in Point(x: g) then sink(g) # HIT
  in [*, String => h, *] then sink(h) # HIT
  in ^pinned then sink(pinned)
  in i then sink(i) # HIT
  end
  sink(j) if other() in {j:}
  if source() in {k: Integer => l}
    sink(l) # HIT
  end
  source() => {m:}
  sink(m) # HIT
end
";
    check("ruby", "a.rb", TAINT, code);
}

#[cfg(feature = "go")]
#[test]
fn go() {
    let code = "package a
func f() {
    switch v := source().(type) {
    case string: sink(v) // HIT
    default: sink(v) // HIT
    }
    sink(v)
}
";
    check("go", "a.go", TAINT, code);
}

#[cfg(feature = "rust")]
#[test]
fn rust() {
    let code = "
fn f() {
    match source() {
        Some(Point { x, .. }) if x > 1 => sink(x), // HIT
        all @ [_, ..] => sink(all), // HIT
        None => sink(None),
    }
    if let Ok(a) = source() { sink(a) } // HIT
}";
    check("rust", "a.rs", TAINT, code);
}
