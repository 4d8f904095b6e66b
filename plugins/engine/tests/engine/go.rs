//! Patterns and taint in Go.

use crate::support::{check, check_patterns};

#[test]
fn expressions_imports_and_types() {
    check_patterns(
        "go",
        "a.go",
        &[
            (
                "fmt.Println($X)",
                &["func f() { fmt.Println(a) }", "import out \"fmt\"\nvar _ = out.Println(a)"],
                &["var _ = fmt.Println()"],
            ),
            (
                "rand.Int()",
                &["import r \"math/rand/v2\"\nvar _ = r.Int()", "import . \"math/rand\"\nvar _ = Int()"],
                &["var rand = Int()"],
            ),
            ("import \"os/exec\"", &["import (\n\"fmt\"\nx \"os/exec\"\n)"], &["import \"os\"\nvar exec int"]),
            (
                "tls.Config{..., Skip: true, ...}",
                &["var _ = &tls.Config{Min: 1, Skip: true}"],
                &["var _ = tls.Config{Skip: false}"],
            ),
            (
                "($M : sync.Mutex).Lock()",
                &["type S struct { mu sync.Mutex }\nfunc (s *S) f() { s.mu.Lock() }"],
                &["type S struct { mu sync.Map; a Mutex }\nfunc (s *S) f() { s.mu.Lock() }"],
            ),
            (
                "f(($C : *tls.Config))",
                &["func g() { c := &tls.Config{}; f(c) }"],
                &["func g() { c := tls.Config{}; f(c) }"],
            ),
            (
                "select {\ncase ...\ncase $C <- $V: ...\ncase ...\n}",
                &["func f() { select { case <-a: \ncase b <- 1: g() } }"],
                &["func f() { select { case <-a: } }"],
            ),
            ("Skip: true", &["var _ = T{Skip: true}"], &["var _ = T{Skip: false}"]),
            (
                "($R : *http.Request).URL",
                &["func f(w W, q, r *http.Request) { g(q.URL) }"],
                &["func f(r http.Request) { g(r.URL) }"],
            ),
            ("f(\"ab\")", &["const a = `a`\nfunc g() { f(a + \"b\") }"], &["func g(a string) { f(a) }"]),
        ],
    );
}

#[test]
fn statements_and_definitions() {
    check_patterns(
        "go",
        "a.go",
        &[
            (
                "func $F($W http.Writer, ...) { ... }",
                &["func f(w http.Writer) {}", "func (s *S) f(w http.Writer, a int) error {}"],
                &["func f(a int, w http.Writer) {}"],
            ),
            (
                "$X, $E := f()\n...\ng($X)",
                &["func h() { if a, err := f(); err == nil { defer g(a) } }"],
                &["func h() { a, b := f(); g(b) }"],
            ),
            (
                "if $E != nil { ... }",
                &["func h() { if err := f(); err != nil { return } }"],
                &["func h() { if err == nil {} }"],
            ),
            (
                "for ... { ... }",
                &["func h() { for {} }", "func h() { for a := range b {} }"],
                &["func h() { if a {} }"],
            ),
            (
                "type $T struct { ...\nKey string\n... }",
                &["type A struct { a, Key string; b int }"],
                &["type A struct { Key int; b string }"],
            ),
        ],
    );
}

#[test]
fn taint_respects_shadowing() {
    let body = "mode: taint\npattern-sources: [{pattern: source()}]\npattern-sinks: [{pattern: sink(...)}]";
    check(
        "go",
        "a.go",
        body,
        "
func f() {
    a, _ := source()
    if a := \"\"; ok { sink(a) }
    { a := a; sink(a) } // HIT
    for _, b := range a { sink(T{Field: b}) } // HIT
    go func() { sink([]byte(a)) }() // HIT
}",
    );
}

#[test]
fn current_syntax_is_read_in_full() {
    let code = "package a
type Set[T comparable] = map[T]struct{}
func f() {
    a := new(g(`new(`) + 1) // HIT
    b, c, d := new([]int), new(map[string]struct{}), new(func(int) (int, error))
    e := new([]byte(g(1))) // HIT
    h := new([]int{g(2)}) // HIT
    for k, v := range maps.All(m) { g(k, v) } // HIT
    for range 10 {}
}
";
    check("go", "a.go", "pattern: g(...)", code);
    check_patterns("go", "a.go", &[("new($X + 1)", &["var a = new(b + 1)"], &["var a = old(b + 1)"])]);
}
