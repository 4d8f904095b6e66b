//! Python's own reader, against tree-sitter.

use agentsec_engine::testing::{is_read_by_own_reader, parsers_differ};

use crate::support::check;

const PROGRAMS: &[&str] = &[
    "",
    "# only a comment",
    "import a.b as c, d\nfrom . import e\nfrom ..f.g import (h as i, j,)\nfrom k import *\n",
    "a = b = 1; c: int = 2; d += 3\na, (b, *c) = [d, e] = f\ndel a, b[0]\nglobal g\nassert a, 'no'\n",
    "a.b(c, *d, e=1, **f)[1:2, ::3].g\nf(x for x in y if x)\n",
    "a if not b else c or d and e\n-a ** ~b // c % d @ e << 1 | f\na < b <= c not in d is not e\n",
    "[a for a in b if a for c in d]\n{a: b for a, b in c}\n{a, *b}\n{**a, 'b': 1}\n()\n(a,)\n(b := 1)\n",
    "0x1F, 0o7, 0b1, 1_000, 1.5e-3, .5, 2j, True, None, ...\n",
    "'a' \"b\" r'\\d' b'\\x00'\n'''a\n'b'\n'''\nf'{a!r:>{b}} {{c}} {d[\"e\"]}'\n",
    "@a.b(1)\n@c\nasync def f(a, /, b: int = 1, *c, d, **e) -> str:\n    'Doc.'\n    return await g(lambda x, y=1: x)\n",
    "def f(a: int | None, b: dict[str, list[int]]):\n    yield a\n    yield from b\n",
    "class A(B, metaclass=C):\n    x: int\n\n    def f(self): pass\n",
    "if a:\n    b\nelif c:\n    d\nelse:\n    e\nwhile a:\n    break\nelse:\n    pass\nfor a, b in c:\n    continue\n",
    "try:\n    a\nexcept (B, C) as e:\n    raise D from e\nexcept:\n    raise\nelse:\n    b\nfinally:\n    c\n",
    "with a as b, c:\n    d\nasync def f():\n    async with a as b:\n        async for c in b: d\n",
    "a = (1 +  # why\n     2)\nb = 1 + \\\n    2\nprénom = 'é'\n",
    "match a, b:\n    case 1 | -2 | 3 + 4j | 'c' 'd' | None: pass\n    case e, *_ if e: pass\n    case (f,): pass\n    case _: pass\n",
    "match (a):\n    case {'b': [c, *d], -1: _, E.F: g, **h}: pass\n    case i.J(k, l=1 | 2, m=N() as o) as p: pass\n    case q,: pass\n",
    "match = 1\nmatch(a)\nmatch[a]: int = 2\nmatch.a, case, type = match - 1\n",
    "def f[T: int, *Ts, **P](a: T, *b: *Ts): pass\nclass A[T](B): pass\ntype C = int | None\ntype D[T] = list[T]\n",
    "try:\n    a\nexcept B, C:\n    d\nexcept E, f:\n    g\n",
    "f'{a['b']:{'>' if c else '<'}9} {f'{d}'}'\nf\"{a:'>9}\"\nt'{a} b'\n",
];

#[test]
fn both_give_the_same_tree_however_a_file_is_saved() {
    for program in PROGRAMS {
        for saved in [program.to_string(), program.replace('\n', "\r\n"), program.replace("    ", "\t")] {
            for saved in [&saved, saved.trim_end()] {
                assert!(is_read_by_own_reader("a.py", saved), "{saved}");
                assert_eq!(parsers_differ("a.py", saved).unwrap(), None, "{saved}");
            }
        }
    }
}

#[test]
fn what_the_reader_declines_is_still_scanned() {
    let deep = format!("{}1{}", "(".repeat(250), ")".repeat(250));
    for code in ["print 'a'", &deep] {
        assert!(!is_read_by_own_reader("a.py", code), "{code}");
        check("python", "a.py", "pattern: eval(...)", &format!("{code}\neval(a)  # HIT\n"));
    }
}

#[test]
fn operators_bind_as_python_defines() {
    check("python", "a.py", "pattern: b & c", "a ^ b & c  # HIT\n(a ^ b) & c\n");
    check("python", "a.py", "pattern: type($A).b = $C", "type(a).b = 1  # HIT\n");
}

/// tree-sitter lacks the defaults of type parameters, so a gap here means that the reader declined.
#[test]
fn the_reader_declines_no_current_syntax() {
    let defaults = "class A[T = int, *Ts = *tuple[int], **P = [str]]: pass\ntype B[T: int = bool] = T\n";
    for program in PROGRAMS {
        check("python", "a.py", "pattern: eval(...)", &format!("{defaults}{program}\neval(a)  # HIT\n"));
    }
}

#[test]
fn a_bare_list_after_except_is_a_tuple() {
    let pattern = "pattern: \"try: ...\\nexcept (A, B): ...\"";
    check("python", "a.py", pattern, "try: f()  # HIT\nexcept A, B: pass\ntry: f()\nexcept A, b: pass\n");
}
