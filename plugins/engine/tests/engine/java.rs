//! Patterns and taint in Java.

use crate::support::{check, check_patterns};

#[test]
fn types_come_from_declarations_and_imports() {
    check_patterns(
        "java",
        "A.java",
        &[
            (
                "(java.sql.Statement $S).execute(...)",
                &[
                    "import java.sql.Statement; class A { void f(Statement s) { s.execute(q); } }",
                    "import java.sql.*; class A { Statement s; void f() { this.s.execute(q); } }",
                    "class A { void f() { var s = (java.sql.Statement) o; s.execute(q); } }",
                ],
                &["import my.sql.Statement; class A { void f(Statement s) { s.execute(java); } }"],
            ),
            (
                "f((String $S))",
                &["f(\"a\" + b);", "class A { String g() {} void h() { f(g()); } }"],
                &["int a = 1; f(a);"],
            ),
            ("new File(...)", &["new java.io.File(a);"], &["new a.B.File(a);"]),
            ("(List<A> $L) = ...;", &["List<A> a = f();"], &["List<B> a = A;"]),
            (
                "java.util.Objects.hash(...)",
                &["import static java.util.Objects.hash; hash(a);"],
                &["hash(java.util.Objects);"],
            ),
        ],
    );
}

#[test]
fn definitions_match_with_more_than_the_pattern_has() {
    check_patterns(
        "java",
        "A.java",
        &[
            (
                "@Get(..., path = \"...\", ...)\n$T $F(..., @Param $U $P, ...) { ... }",
                &[
                    "class A { @Auth @Get(a = 1, path = \"/\") public int f(int a, @Param(\"b\") final String b) throws E {} }",
                ],
                &["class A { @Get(path = \"/\") int f(int a) { Param(); } }"],
            ),
            (
                "class $C implements I { ... }",
                &["final class A extends B implements J, I { int a; }"],
                &["class I implements J {}"],
            ),
            (
                "new I() { ... void f() {} ... }",
                &["g(new I() { int a; public void f() {} });"],
                &["g(new I() { void f() { g(); } });"],
            ),
            ("@A(...)\nclass $C extends B", &["@A(1) class C extends B { int a; }"], &["class C extends B { A a; }"]),
            ("void f();", &["interface A { void f(); }"], &["class A { void f() {} }"]),
            (
                "switch ($X) { default: ... }",
                &["switch (a) { case 1: f(); default: g(); }"],
                &["switch (a) { case 1: f(); }"],
            ),
            ("void f(...) { $BODY; }", &["class A { void f() { g(); h(); } }"], &["class A { void f() {} }"]),
            (
                "$X = new F(...);\n...\n$X.go();",
                &["try (F<T> a = new F<>()) { if (b) a.go(); }"],
                &["F a = new F(); b.go();"],
            ),
            (
                "f(\"ab\")",
                &["class A { static final String B = \"a\"; void g() { f(B + 'b'); } }"],
                &["void g(String b) { f(b); }"],
            ),
        ],
    );
}

#[test]
fn taint_passes_only_through_live_branches() {
    let body = "mode: taint\npattern-sources: [{pattern: source()}]\npattern-sinks: [{pattern: sink(...)}]";
    check(
        "java",
        "A.java",
        body,
        "
class A {
  static final boolean NEVER = false;
  static boolean maybe = false;
  void f() {
    String a = source(), b;
    if (NEVER) sink(a);
    if (maybe) sink(a); // HIT
    for (String c : new String[] {a}) sink(c); // HIT
    switch (1) { case 0: b = a; break; default: b = \"\"; }
    sink(b);
    run(() -> sink(a)); // HIT
  }
}",
    );
}

#[test]
fn current_syntax_is_read_in_full() {
    let code = r#"
class A extends B {
    A(String @Nullable @a.Size(max = 2) ... names) {
        g(names); // HIT
        super(g("@A ...")); // HIT
    }
    void f() {
        for (var _ : all) try (var _ = g()) {} catch (Exception _) {} // HIT
        each((_, _) -> g()); // HIT
        switch (a) { case (1), 2 -> g(); case B.C, B.D -> {} } // HIT
    }
}"#;
    check("java", "A.java", "pattern: g(...)", code);
}

#[test]
fn a_compact_source_file_is_a_class() {
    let code = "import module java.sql;
void main() { run(source()); }
void run(String query) { statement.execute(query); } // HIT
Statement statement;
";
    let rule = "mode: taint\npattern-sources: [pattern: source()]\npattern-sinks:\n  - pattern: (java.sql.Statement $S).execute(...)";
    check("java", "A.java", rule, code);
}
