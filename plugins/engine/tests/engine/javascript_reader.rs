//! The reader of JavaScript and TypeScript, against tree-sitter.

use agentsec_engine::testing::{is_read_by_own_reader, parsers_differ, tree};
use agentsec_sdk::Outcome;
use proptest::prelude::*;

use crate::support::{check, rule, scan, seeded};

/// As much as a component has, allowing for the larger frames of a debug build.
const STACK_BYTES: usize = 64 << 20;

const SCRIPTS: &[&str] = &[
    "",
    "// only a comment",
    "#!/usr/bin/env node\n'use strict';\nreturn await a;\n",
    "\u{feff}\n/* first */ let prénom = 'é' /* ( */ + /* ) */ 1;\n",
    "import a, { b, c as d, default as e, 'f-g' as h } from 'm';\nimport * as i from 'm';\nimport 'm';\nimport {} from 'm';",
    "import a from 'm' with { type: 'json' };\nconst { b, c: d } = require('m'), e = await import('m', {});\n",
    "export { a, b as c, d as default };\n",
    "export { default } from 'm';\nexport * from 'm';\nexport * as e from 'm';\n",
    "export const a = 1, b = 2;\nexport async function* c() { yield; yield* d }\nexport default class {}\n",
    "export default function () {}\n",
    "export default a + 1;\n",
    "var { a, b = 1, c: [d, , e = 2, ...f], [g]: h, ...i } = j;\n({ a, b = 1, c: [d = 1, ...e.f], ...g } = h);\n",
    "a = { b, c: 1, 'd': 2, [e]: 3, ...f, g() {}, async *h() {}, get i() {}, set i(j) {} };\n[a, , ...b];\n",
    "a?.b?.[c]?.(d, ...e);\nnew A;\nnew A.B(1);\nnew (a())();\nimport.meta.url;\nfunction f() { new.target }\n",
    "a += (-b) ** 2 ? !c : typeof d;\n",
    "a++, --b, c ||= d && e, f in g, h instanceof I, void 0, delete j.k, l >>> 1;\n",
    "`a${b}\\n${`${c}`}//d`;\ntag`a${ b /*}*/ }`;\n``;\n/[/]\\//g, 0x1F, 1n, .5, true, null, undefined;\n",
    "a => b;\nasync a => {};\n(a, b = 1, { c }, ...d) => (e);\nasync () => {};\n(function f(a) { 'directive' })();\n",
    "@a.b(1) class A extends B { static c = 1; #d; [e] = 2\n static { f() } @g h() { super.h(#d in this) } get i() {} }",
    "@a export class B {}\n",
    "if (a) b; else if (c) {} else ;\nwhile (a) break;\ndo { continue } while (a);\nl: for (;;) continue l;\ndebugger;\n",
    "for (let a = 0, b; a < 1; a++) {}\nfor (a = 0; ; ) ;\nfor (var a in b) c;\nfor await (const [a] of b) {}\nfor (a.b of c) {}",
    "switch (a) { case 1: case 2: b; break; default: }\ntry {} catch ({ a }) { throw a } finally {}\ntry {} catch {}\n",
    "with (a) b\nc\n;[d] = e\n",
];

const MARKUP: &[&str] = &[
    "<a b c='d&amp;' e={f} {...g} h-i=<j/> k:l=\"m\">n &lt; o {p} {/* q */} {...r}\n  <s.t.u /> it's // v\n</a>;",
    "<><a:b /></>;",
];

const TYPED: &[&str] = &[
    "let a: A.B<C, 'd' | -1 | null | undefined>[], e!: keyof F, g: readonly H[], i: typeof j.k, l: (M & N)['o'];\n",
    "type A<T extends B = C> =\n  | { a?: 1; readonly b: this, c(): void\n (d): e; new (f): G; [h: string]: I }\n  | {};",
    "type A = B extends (infer C extends D)[] ? [a: 1, b?: 2, ...c: D] : [1, 2?, ...E];\ntype F = `a${B}c` | `d`;\n",
    "type A = { [K in B]: 1 } | { -readonly [K in B as C]-?: 1 } | { readonly [K in B]?: 1; };\n",
    "type A = <T>(this: B, c?: T, ...d: E[]) => c is F;\ntype G = abstract new () => H;\ntype I = import('m').J.K;\n",
    "export interface A<T> extends B, C.D<T> { get e(): F }\nexport const enum G { H, I = 1, 'j' = 2 }\n",
    "namespace A.B.C { export let d }\ndeclare module 'm' { let a }\ndeclare global { var a: 1 }\ndeclare function f(): void;",
    "export declare const a: symbol;\ndeclare class B { c(): void }\nexport = a;\nexport as namespace D;\n",
    "import type { A } from 'm';\nimport { type B } from 'm';\nimport c = require('m');\nimport D = E.F;\nexport type { A };",
    "function f(a): asserts a;\nfunction f<T>(a?: T): asserts a is B {}\ntry {} catch (a: any) {}\n",
    "a as B, c as const, d satisfies E, f!.g, h<I>(j), new K<L>(), (m as N) = 1, <T,>(o: T): T => o;\n",
    "export abstract class A<T> extends B<T> implements C, D<T> {\n  @e() private static readonly f?: G = 1;\n  [h: string]: 1;
       constructor(@I(j) public readonly k: L, m = 1) {}\n  protected abstract n(): void;\n  @o @p async q<U>() {}\n}",
];

#[test]
fn both_give_the_same_tree_however_a_file_is_saved() {
    let groups: [(&[&str], &[&str]); 4] = [
        (SCRIPTS, &["a.js", "a.ts"]),
        (MARKUP, &["a.js", "a.tsx"]),
        (TYPED, &["a.ts", "a.tsx"]),
        (&["<A>b, <const>['c'];"], &["a.ts"]),
    ];
    for (programs, names) in groups {
        for (program, name) in programs.iter().flat_map(|program| names.iter().map(move |name| (program, name))) {
            for saved in [program.to_string(), program.replace('\n', "\r\n"), program.trim_end().to_owned()] {
                assert!(is_read_by_own_reader(name, &saved), "{saved}");
                assert_eq!(parsers_differ(name, &saved).unwrap(), None, "{saved}");
            }
        }
    }
}

#[test]
fn current_syntax_is_read_without_a_gap() {
    for (path, code) in [
        ("a.tsx", "const A = styled.div<{ b: boolean }>`color: ${c => c.b}`;"),
        ("a.js", "<a href='?b=1&c=2'>Terms & conditions, R&D</a>;"),
        ("a.ts", "export @a class B { @c accessor d = 1; static accessor e }"),
        ("a.mts", "await using a = b(); for (using c of d) {}"),
        ("a.mjs", "export { default } from './a.json' with { type: 'json' };"),
        ("a.cts", "export type * from 'm'; export type * as a from 'm';"),
        ("a.ts", "f<typeof import('m')>(); let a: import('m').B<C>[]; interface D<in E, out F> {}"),
        ("a.js", "let a: B = c satisfies D;"),
    ] {
        check("javascript", path, "pattern: eval(...)", &format!("{code}\neval(a); // HIT\n"));
    }
    let declarations = "export const a: number;\nexport default function (): void;\nlet b: unique symbol; // HIT\n";
    check("typescript", "a.d.ts", "pattern: let b", declarations);
}

#[test]
fn operators_bind_as_the_language_defines() {
    for (code, same) in [
        ("await a.b<C>(d)", "await (a.b(d))"),
        ("await (a).b()", "await a.b()"),
        ("!a!.b", "!a.b"),
        ("a + b!.c", "a + b.c"),
        ("sql<A>`b`.c", "sql`b`.c"),
        ("using a = b", "const a = b"),
    ] {
        assert_eq!(tree("a.ts", code).unwrap().replace("using", "const"), tree("a.ts", same).unwrap());
    }
}

/// Checks that the calls before and after some code are found.
fn scan_around(code: &str) -> Outcome {
    let code = format!("marker();\n{code};\nmarker();\n");
    let run = move || scan(&rule("typescript", "pattern: marker()"), "a.tsx", &code);
    let outcome = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).unwrap().join().unwrap();
    assert_eq!(outcome.findings.len(), 2, "{:?}", outcome.gaps);
    outcome
}

#[test]
fn broken_syntax_loses_one_statement() {
    let gaps = scan_around("let a = b c").gaps;
    assert!(matches!(&gaps[..], [gap] if gap.reason.contains("line 2")), "{gaps:?}");
}

#[test]
fn deep_nesting_is_cut_off() {
    for (start, before, after) in [
        ("", "[", "]"),
        ("", "[']', /]/, /* ] */", "]"),
        ("", "`${", "}`"),
        ("", "!", ""),
        ("", "typeof\n", ""),
        ("", "a = ", ""),
        ("", "a => ", ""),
        ("", "a ? b : ", ""),
        ("", "if (a) b, c;\nelse ", ""),
        ("", "<a>;", "</a>"),
        ("", "", "()"),
        ("", "", " && b"),
        ("type A = ", "B<C, ", ">"),
    ] {
        let gaps = scan_around(&format!("{start}{}a{}", before.repeat(20_000), after.repeat(20_000))).gaps;
        assert!(matches!(&gaps[..], [gap] if gap.reason.contains("levels deep")), "{before} {after}: {gaps:?}");
    }
}

#[test]
fn what_may_be_type_arguments_takes_no_exponential_time() {
    for (before, after) in [("f<(a = ", ")"), ("f<{ [", "]: 1 }")] {
        let gaps = scan_around(&format!("{}1{}", before.repeat(60), after.repeat(60))).gaps;
        assert!(gaps.iter().all(|gap| gap.reason.contains("line 2")), "{gaps:?}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// The reader finds the tokens between oxc's nodes by itself, so a comment must not mislead it.
    #[test]
    fn a_comment_in_place_of_a_space_changes_nothing(program: prop::sample::Index, space: prop::sample::Index) {
        let programs = [&SCRIPTS[4..], TYPED].concat();
        let program = program.get(&programs);
        let spaces: Vec<usize> = program.match_indices(' ').map(|(at, _)| at).collect();
        let (before, after) = program.split_at(*space.get(&spaces));
        let commented = format!("{before} /* ({{[<:=`é */{after}");
        prop_assert_eq!(tree("a.ts", &commented).unwrap(), tree("a.ts", program).unwrap());
    }
}
