//! Kotlin: its own patterns, Java's patterns on it, and data that moves through it.

use proptest::prelude::*;

use crate::support::{check, check_patterns, check_project, rule, scan, seeded};

const FLOW: &str = "mode: taint\npattern-sources: [{pattern: source()}]\npattern-sinks: [{pattern: sink(...)}]";

#[test]
fn a_regex_sees_the_getter_that_a_property_stands_for() {
    let body = "patterns:\n  - pattern: $A.$GET()\n  - metavariable-regex: {metavariable: $GET, regex: getWriter}";
    check("java", "a.kt", body, "val a = response.writer // HIT\nval b = response.reader");
}

#[test]
fn its_own_patterns_are_written_in_kotlin() {
    check_patterns(
        "kotlin",
        "a.kt",
        &[
            ("File($X, ...)", &["File(a)", "val f = java.io.File(a, b)"], &["file(a)"]),
            ("$A.run(\"...\")", &["a?.run(\"b\")", "a!!.run(\"\"\"b\"\"\")"], &["a.run(b)", "a.run(\"$b\")"]),
            ("f(\"$X\")", &["f(\"a\")"], &["f(1)"]),
            ("f(..., safe = false, ...)", &["f(1, safe = false)"], &["f(1, safe = true)"]),
            ("val $X = f(...)", &["val a: A = f(1)"], &["val a = g(1)"]),
            (
                "($A : Socket).close()",
                &["fun f(a: Socket?) { a?.close() }", "val a = Socket()\na.close()"],
                &["a.close()"],
            ),
            ("fun $F(...) { ... }", &["fun f(a: Int) { g() }", "class A {\n  fun f() = 1\n}"], &["f()"]),
            (
                "@Get(...)\nfun $F(..., $A: String, ...) { ... }",
                &["@Get(\"/\")\nfun f(a: String) {}"],
                &["fun f(a: String) {}"],
            ),
            ("class $A : Base() { ... }", &["class A(val b: B) : Base() {\n  fun f() {}\n}"], &["class A : Other()"]),
            ("$A = open()\n...\n$A.read()", &["val a = open()\nlog()\na.read()"], &["val a = open()\nb.read()"]),
            ("if ($A) { ... }", &["if (a) b() else c()"], &["b()"]),
            ("for (...) { ... }", &["for (a in b) c(a)"], &["c(a)"]),
            ("install(Cors) { ... }", &["install(Cors) { anyHost() }"], &["install(Cors)"]),
        ],
    );
}

#[test]
fn javas_patterns_match_what_kotlin_compiles_to() {
    check_patterns(
        "java",
        "a.kt",
        &[
            ("new java.io.File($X)", &["import java.io.File as F\nF(a)"], &["import a.File\nFile(a)"]),
            ("\"a\" + $X", &["f(\"a$b\")", "f(\"a${b.c}\")"], &["f(\"a\\$b\")"]),
            ("$A.getWriter().print($X)", &["a.writer.print(1)"], &["a.reader.print(1)", "a.writer().print(1)"]),
            ("$A.setSecure(false)", &["a.secure = false"], &["a.secure = true", "f(a.secure)"]),
            ("$R $F(..., @Param $T $X, ...) { ... }", &["fun f(@Param(\"a\") a: A?) = 1"], &["fun f(a: A) {}"]),
            ("new Verifier() { ... }", &["val a = object : Verifier {\n  fun f() {}\n}"], &["val a = Verifier"]),
        ],
    );
}

#[test]
fn a_rule_for_both_languages_reports_once_and_one_for_kotlin_spares_java() {
    for (languages, path, count) in
        [("java, kotlin", "a.kt", 1), ("java, kotlin", "A.java", 1), ("kotlin", "A.java", 0)]
    {
        assert_eq!(scan(&rule(languages, "pattern: f()"), path, "f();\n").findings.len(), count, "{languages} {path}");
    }
}

#[test]
fn a_fix_is_offered_only_in_its_own_language() {
    for (language, path, has_fix) in [("java", "A.java", true), ("java", "a.kt", false), ("kotlin", "a.kt", true)] {
        let findings = scan(&rule(language, "pattern: f()\nfix: mended()"), path, "f();\n").findings;
        assert_eq!(format!("{findings:?}").contains("mended"), has_fix, "{language} {path}");
    }
}

#[test]
fn data_moves_through_its_expressions() {
    let code = r#"fun main(flag: Boolean) {
    val a = source()
    sink("x $a") // HIT
    sink("x ${a.trim()} y") // HIT
    sink("x \$a")
    sink(a?.b!!.c ?: "none") // HIT
    val b = a ?: return
    sink(b) // HIT
    sink(if (flag) "x" else a) // HIT
    sink(if (flag) { log(a); "x" } else "y")
    sink(when (flag) { true -> a; else -> "x" }) // HIT
    sink(when (a) { "x" -> "y"; else -> "z" })
    when (val c = a) { is String -> sink(c) } // HIT
    sink(try { a } catch (e: Exception) { "x" }) // HIT
    a?.let { sink(it) } // HIT
    a.let { own -> sink(own) } // HIT
    "x".let { sink(it) }
    sink(a.let { "x" })
    sink(a.also { log(it) }) // HIT
    other()?.let { return }
    a.split(",").forEach { sink(it) } // HIT
    sink(listOf(a).map { it.trim() }) // HIT
    for (part in a.split(",")) sink(part) // HIT
    val (first, second) = a.split(",")
    sink(second) // HIT
    val show = { text: String -> sink(text) } // HIT
    show(a)
    var d = "x"
    sink(d)
    d += a
    sink(d) // HIT
    if (a == "x") sink(a)
    if (a in setOf("x", "y")) sink(a)
    if (!a.isEmpty() && flag) sink("x" + a.trim()) // HIT
    require(a == "x")
    sink(a)
}
"#;
    check("java", "a.kt", FLOW, code);
    check("kotlin", "a.kts", FLOW, code);
    let focused = "mode: taint
pattern-sources: [{pattern: source()}]
pattern-sinks: [{patterns: [{pattern: sink($X)}, {focus-metavariable: $X}]}]";
    check("java", "a.kt", focused, code);
}

#[test]
fn data_moves_through_its_classes_and_functions() {
    let code = r#"data class Form(val name: String, val kind: String = "x")
open class Base(val text: String) {
    fun show() = sink(text) // HIT
}
class Child(given: String) : Base(given) {
    private val kept = given.trim()
    val loud: String
        get() = kept + "!"
    init {
        sink(given) // HIT
    }
    constructor(a: String, b: Int) : this(a)
    companion object {
        fun of(a: String) = Child(a, 1)
    }
}
object Tools {
    fun run(first: String, second: String) {
        sink(first)
        sink(second) // HIT
    }
}
fun String.shout() = sink(this) // HIT
object Short { fun show(a: String) = sink(a) } // HIT
fun String.hide() = "x"
fun twice(value: String, action: (String) -> Unit) { action(value) }
fun main() {
    val form = Form(name = source())
    sink(form.name) // HIT
    sink(form.kind)
    val child = Child.of(source())
    child.show()
    sink(child.loud) // HIT
    Tools.run(second = source(), first = "x")
    source().shout()
    Short.show(source())
    sink(source().hide())
    twice(source()) { sink(it) } // HIT
}
"#;
    check("java", "a.kt", FLOW, code);
}

#[test]
fn calls_cross_between_files_and_languages() {
    let main = "package app
import lib.Store
import util.show as display
import util.*
class Main(private val store: Store) {
    fun run() {
        store.save(source())
        display(source())
        near(source())
        source().extended()
        sink(store.fixed(source()))
    }
}
";
    let store = "package lib;
import util.Jobs;
import util.TextKt;
public class Store {
    void save(String a) {
        sink(a); // HIT
        TextKt.fromJava(a);
        Jobs.INSTANCE.start(a);
    }
    String fixed(String a) { return \"x\"; }
}";
    let text = "package util
fun show(a: String) = sink(a) // HIT
fun fromJava(a: String) = sink(a) // HIT
fun String.extended() = sink(this) // HIT
fun near(a: String) = sink(a)
object Jobs {
    fun start(a: String) = sink(a) // HIT
}
";
    let near = "package app\nfun near(a: String) = sink(a) // HIT\n";
    let files = [("app/Main.kt", main), ("app/near.kt", near), ("lib/Store.java", store), ("util/text.kt", text)];
    check_project("java", FLOW, &files);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_can_be_read(parts in prop::collection::vec(prop::sample::select(vec![
        "sink(", "source()", "\"", "\"\"\"", "$", "${", "$é", "\\", "'", "(", ")", "{", "}", "é", " ", "\n", "?.let ", ".also ",
        "class A", "object ", "fun f", "val a", " = ", ":", "@A", "if ", "when ", "try ", "for ", "->", "get()", ",", "require(",
    ]), 0..20)) {
        scan(&rule("java", FLOW), "a.kt", &format!("sink(source())\n{}", parts.concat()));
    }
}

#[test]
fn strings_that_would_crash_the_grammar_are_a_gap() {
    let code = format!("f({}", "\"${".repeat(600));
    assert_eq!(scan(&rule("kotlin", "pattern: f(...)"), "a.kt", &code).gaps.len(), 1);
}
