//! What each format lists, and where.

mod builds;
mod roles;
mod sboms;

use agentsec_formats::value::line_of;
use agentsec_sdk::File;

use super::{Format, Lock, Poms};

fn parse(path: &str, text: &str) -> Result<Lock, usize> {
    Format::of(path)
        .unwrap()
        .parse(&File::new(path, text), &Poms::default())
        .map_err(|error| line_of(text, error.offset))
}

/// Expects `LINE NAME VERSION` for each package, then `LINE unread`, `LINE includes PATH` and `remote NAME`;
/// or only `LINE error`.
/// The same must come of CRLF, and of a blank line after each line.
#[track_caller]
fn check(path: &str, text: &str, expected: &[&str]) {
    let spaced = text.replace('\n', "\n\n").replace("\\\n\n", "\\\n");
    let is_continued = text.contains("\\\n");
    for (text, step) in [(text, 1), (&text.replace('\n', "\r\n"), 1), (&spaced, 2)] {
        if step == 2 && is_continued {
            continue;
        }
        let line = |offset| line_of(text, offset).div_ceil(step);
        let found: Vec<_> = match parse(path, text) {
            Err(line) => vec![format!("{} error", line.div_ceil(step))],
            Ok(lock) => (lock.packages.iter())
                .map(|it| format!("{} {} {}", line(it.range.start), it.name, it.version.as_deref().unwrap_or("?")))
                .chain(lock.unread.iter().map(|offset| format!("{} unread", line(*offset))))
                .chain(
                    lock.includes
                        .iter()
                        .map(|it| format!("{} includes {}", line(it.offset), it.path.as_deref().unwrap_or("?"))),
                )
                .chain(lock.remote.iter().map(|name| format!("remote {name}")))
                .chain(lock.unsupported.iter().map(|name| format!("unsupported {name}")))
                .collect(),
        };
        assert_eq!(found, expected, "{text:?}");
    }
    // A file that was cut short must not cause a panic, or a span that the host would refuse.
    for (end, _) in text.char_indices() {
        for package in parse(path, &text[..end]).map_or(Vec::new(), |lock| lock.packages) {
            assert!(text[..end].get(package.range).is_some());
        }
    }
}

#[test]
fn files_are_known_by_their_names() {
    for (path, expected) in [
        ("a/b/Cargo.lock", true),
        ("requirements-dev.txt", true),
        ("Requirements.TXT", true),
        ("cargo.lock", true),
        ("ci/test-requirements.txt", true),
        ("requirements/base.txt", true),
        ("buildscript-gradle.lockfile", true),
        ("requirements/notes/base.txt", false),
        ("pylock.dev.toml", true),
        ("gradle/libs.versions.toml", true),
        ("Shop.CSPROJ", true),
        ("image.cdx.json", true),
        ("base.txt", false),
        ("my-go.mod", false),
    ] {
        assert_eq!(Format::of(path).is_some(), expected, "{path}");
    }
}

#[test]
fn a_span_holds_the_version_if_that_is_near() {
    let far = format!(r#"{{"default": {{"owl": {{"hashes": ["{}"], "version": "==1.0"}}}}}}"#, "0".repeat(99));
    for (path, text, expected) in [
        ("uv.lock", "[[package]]\nname = 'owl'\nversion = '1.0'\nwheels = []", "name = 'owl'\nversion = '1.0'"),
        ("requirements.txt", "# é\n owl[fast]==1.0 ; os_name == 'nt'", "owl[fast]==1.0"),
        ("pnpm-lock.yaml", "# é\nlockfileVersion: 9\npackages:\n  owl@1.0.0: {}", "owl@1.0.0"),
        ("go.mod", "require (\n\ta.test/owl v1.0.0 // é\n)", "a.test/owl v1.0.0"),
        ("Pipfile.lock", &far, "\"owl\""),
    ] {
        assert_eq!(&text[parse(path, text).unwrap().packages[0].range.clone()], expected);
    }
}

#[test]
fn cargo() {
    let text = r#"# Café
[[package]]
name = "app"
version = "0.1.0"
[[package]]
name = "owl"
version = "1.2.3"
source = "registry+https://github.com/rust-lang/crates.io-index"
[[package]]
name = "fork"
version = "1.0.0"
source = "git+https://example.com/fork#abc"
"#;
    check("Cargo.lock", text, &["6 owl 1.2.3", "remote fork"]);
}

#[test]
fn npm() {
    let by_path = r#"{"lockfileVersion": 2, "packages": {
"": {"name": "café", "version": "1.0.0"},
"libs/own": {"version": "1.0.0"},
"node_modules/own": {"resolved": "libs/own", "link": true},
"node_modules/owl": {"version": "1.2.3", "resolved": "https://example.com/owl/-/owl-1.2.3.tgz"},
"libs/own/node_modules/a/node_modules/@wood/lark": {"version": "2.0.0"},
"node_modules/nickname": {"name": "wren", "version": "3.0.0"},
"node_modules/fork": {"version": "1.0.0", "resolved": "git+ssh://git@example.com/fork.git#abc"}
}, "dependencies": {"owl": {"version": "1.2.3"}}}"#;
    check("package-lock.json", by_path, &["5 owl 1.2.3", "6 @wood/lark 2.0.0", "7 wren 3.0.0", "remote fork"]);
    let nested = r#"{"lockfileVersion": 1, "dependencies": {
"owl": {"version": "1.2.3", "dependencies": {
  "nickname": {"version": "npm:@wood/lark@2.0.0"}}},
"own": {"version": "file:libs/own"},
"fork": {"version": "github:someone/fork#abc"}}}"#;
    check("npm-shrinkwrap.json", nested, &["2 owl 1.2.3", "3 @wood/lark 2.0.0", "remote fork"]);
}

#[test]
fn pnpm() {
    for (version, owl, lark, own) in [
        ("5.4", "/owl_b/1.2.3", "/@wood/lark/2.0.0-rc.1_owl@1.2.3", "file:libs/own"),
        ("'6.0'", "/owl_b@1.2.3", "/@wood/lark@2.0.0-rc.1(@wood/owl@1.2.3)", "file:libs/own(owl@1.2.3)"),
        ("'9.0'", "owl_b@1.2.3", "'@wood/lark@2.0.0-rc.1'", "own@file:libs/own"),
    ] {
        let text = format!(
            "lockfileVersion: {version}\npackages:\n  {owl}:\n    dev: false\n  {lark}: {{}}\n  {own}: {{}}\n  \
             example.com/fork/abc:\n    resolution: {{type: git}}\n    name: fork\nsnapshots:\n  owl_b@1.2.3: {{}}\n"
        );
        check("pnpm-lock.yaml", &text, &["3 owl_b 1.2.3", "5 @wood/lark 2.0.0-rc.1", "remote fork"]);
    }
    let two_documents = "---\nlockfileVersion: 9\npackages:\n---\nlockfileVersion: 9\npackages:\n  owl@1.0.0: {}\n";
    check("pnpm-lock.yaml", two_documents, &["7 owl 1.0.0"]);
    check("pnpm-lock.yaml", "lockfileVersion: 9\nx: &all\n  owl@1.0.0: {}\npackages: *all\n", &["3 owl 1.0.0"]);
}

#[test]
fn yarn() {
    let classic = r#"# yarn lockfile v1
"@wood/lark@^2.0.0", "@wood/lark@~2.0.1":
  version "2.0.4"
  dependencies:
    version "^9.0.0"
"nickname@npm:owl@^1":
  version "1.2.3"
"own@file:libs/own":
  version "1.0.0"
fork@someone/fork:
  version "1.0.0"
  resolved "https://codeload.github.com/someone/fork/tar.gz/abc"
"#;
    check("yarn.lock", classic, &["2 @wood/lark 2.0.4", "6 owl 1.2.3", "remote fork"]);
    let berry = r#"__metadata:
  version: 8
"nickname@npm:owl@^1, owl@npm:^1.2":
  version: 1.2.3
  resolution: "owl@npm:1.2.3"
"owl@patch:owl@npm%3A1.2.3#./owl.patch":
  version: 1.2.3
  resolution: "owl@patch:owl@npm%3A1.2.3#./owl.patch::version=1.2.3"
"app@workspace:.":
  version: 0.0.0-use.local
  resolution: "app@workspace:."
? "wren@npm:^3"
: version: 3.0.0
"#;
    check("yarn.lock", berry, &["3 owl 1.2.3", "12 wren 3.0.0"]);
}

#[test]
fn bun() {
    let text = r#"{"lockfileVersion": 1, "packages": {
"owl": ["owl@1.2.3", "", {}, "sha512-0"],
"owl/nickname": ["@wood/lark@2.0.0", "https://example.com/@wood/lark/-/lark-2.0.0.tgz", {}, "sha512-0"],
"own": ["own@workspace:libs/own"], "near": ["near@file:../near", {}],
"fork": ["fork@github:someone/fork#abc", {}, "someone-fork-abc"],
"wren": ["wren@https://example.com/wren/-/wren-3.0.0.tgz", {}],
"odd": [],
}}"#;
    check("bun.lock", text, &["2 owl 1.2.3", "3 @wood/lark 2.0.0", "6 wren 3.0.0", "7 unread", "remote fork"]);
}

#[test]
fn deno() {
    let packages = "{\n\"owl@1.2.3\": {},\n\"@wood/lark@2.0.0_owl@1.2.3\": {}}";
    for layout in [r#""2", "npm": {"packages": P}"#, r#""3", "packages": {"npm": P}"#, r#""5", "npm": P"#] {
        let text = format!(r#"{{"version": {}}}"#, layout.replace('P', packages));
        check("deno.lock", &text, &["2 owl 1.2.3", "3 @wood/lark 2.0.0"]);
    }
    let others = r#"{"version": "4", "jsr": {"@wood/wren@1.0.0": {}},
"remote": {"https://example.com/x/jay@v1/a.ts": "0", "https://example.com/x/jay@v1/b.ts": "0"}}"#;
    check("deno.lock", others, &["remote x/jay@v1", "unsupported @wood/wren@1.0.0 (JSR)"]);
}

#[test]
fn requirements() {
    let text = "# Café \\
Snowy_Owl[fast, safe] == 1.2.3 ; python_version < '3.12'  # why
lark==2.0 \\
    --hash=sha256:00 \\
    --hash=sha256:11
wren (===3.0)
jay>=1,==1.5
tern>=1.0
kite==1.*
rook
--index-url https://example.com/simple
-e ./own
fork @ git+https://example.com/fork.git@v1#egg=fork
own-1.0-py3-none-any.whl
-r base.txt
-r ../common.txt
two words
";
    let pinned = ["2 Snowy_Owl 1.2.3", "3 lark 2.0", "6 wren 3.0", "7 jay 1.5"];
    let others = [
        "8 tern ?",
        "9 kite ?",
        "10 rook ?",
        "17 unread",
        "15 includes requirements/base.txt",
        "16 includes common.txt",
        "remote fork",
    ];
    check("requirements/dev.txt", text, &[&pinned[..], &others].concat());
}

#[test]
fn python_locks() {
    let poetry = "[[package]]\nname = 'owl'\nversion = '1.2'\n\
                  [[package]]\nname = 'fork'\nversion = '1'\n[package.source]\ntype = 'git'\n";
    check("poetry.lock", poetry, &["2 owl 1.2", "remote fork"]);
    let uv = "[[package]]\nname = 'app'\nsource = { editable = '.' }\n\
              [[package]]\nname = 'owl'\nversion = '1.2'\nsource = { registry = 'https://example.com' }\n";
    check("uv.lock", uv, &["5 owl 1.2"]);
    let pipenv = r#"{"_meta": {"hash": {"sha256": "00"}},
"default": {"owl": {"version": "==1.2"}, "fork": {"git": "https://example.com/fork"}},
"docs": {"lark": {"version": "==2.0"}}}"#;
    check("Pipfile.lock", pipenv, &["2 owl 1.2", "3 lark 2.0", "remote fork"]);
    let pdm = "[[package]]\nname = 'owl'\nversion = '1.2'\n[[package]]\nname = 'own'\nversion = '1'\npath = './own'\n\
               [[package]]\nname = 'fork'\nversion = '1'\ngit = 'https://example.com/fork'\n";
    check("pdm.lock", pdm, &["2 owl 1.2", "remote fork"]);
    let standard = "lock-version = '1.0'\n[[packages]]\nname = 'owl'\nversion = '1.2'\n\
                    [[packages]]\nname = 'lark'\narchive = { url = 'https://example.com/lark-2.0.tar.gz' }\n\
                    [[packages]]\nname = 'own'\ndirectory = { path = '.' }\n[[packages]]\nname = 'fork'\nvcs = {}\n";
    check("pylock.toml", standard, &["3 owl 1.2", "6 lark 2.0", "remote fork"]);
}

#[test]
fn go() {
    let text = r#"module a.test/app // Café
go 1.21
require "a.test/owl" v2.0.0+incompatible
require (
	a.test/lark v1.0.0 // indirect
	a.test/wren v1.0.0
	a.test/own v0.0.0
)
replace (
	a.test/lark v1.0.0 => a.test/fork v1.1.0
	a.test/lark => a.test/other v9.0.0
	a.test/wren v0.9.0 => a.test/wren v0.9.1
	a.test/own => ../own
	a.test/unused => a.test/unused v1.0.0
)
exclude a.test/jay v1.0.0
require a.test/broken
"#;
    let expected = [
        "2 stdlib 1.21",
        "2 toolchain 1.21",
        "3 a.test/owl v2.0.0+incompatible",
        "6 a.test/wren v1.0.0",
        "10 a.test/fork v1.1.0",
    ];
    check("go.mod", text, &[&expected[..], &["17 unread"]].concat());
    check("go.mod", "go 1.21.0\ntoolchain go1.22rc2-custom\n", &["2 stdlib 1.22.0-rc.2", "2 toolchain 1.22.0-rc.2"]);
}

#[test]
fn maven() {
    let dependency = |name: &str, version: &str| {
        let version = if version.is_empty() { String::new() } else { format!("<version>{version}</version>") };
        format!("<dependency><groupId>wood</groupId><artifactId>{name}</artifactId>{version}</dependency>")
    };
    let lines = [
        "\n<?xml version='1.0'?><project xmlns='http://maven.apache.org/POM/4.0.0'><!-- Café -->",
        "<parent><groupId>wood</groupId><version>7</version></parent>",
        "<properties><major>1</major><owl> ${major}.2 </owl><loop>${loop}</loop></properties>",
        "<dependencyManagement><dependencies>",
        &dependency("lark", "2.0"),
        &dependency("kite", "${project.parent.version}"),
        "</dependencies></dependencyManagement><dependencies>",
        &dependency("owl", "${owl}"),
        &dependency("lark", ""),
        &dependency("wren", "[3.0]"),
        &dependency("jay", "[1,2)"),
        &dependency("tern", "${loop}"),
        &dependency("rook", ""),
        &dependency("sibling", "${project.version}"),
        "</dependencies><profiles><profile><properties><major>5</major></properties><dependencies>",
        &dependency("owl", "${owl}"),
        "</dependencies></profile></profiles></project>",
    ];
    let pinned = ["7 wood:kite 7", "9 wood:owl 1.2", "10 wood:lark 2.0", "11 wood:wren 3.0"];
    let others = ["12 wood:jay ?", "13 wood:tern ?", "14 wood:rook ?", "17 wood:owl 5.2"];
    check("pom.xml", &lines.join("\n"), &[pinned, others].concat());
    check("gradle.lockfile", "# Café\nwood:owl:1.2=compile,test\nempty=other\nodd\n", &["2 wood:owl 1.2", "4 unread"]);
}

#[test]
fn bundler() {
    let text = "GIT\n  specs:\n    fork (1.0)\nGEM\n  remote: https://example.com/\n  specs:\n    \
                owl (1.2.3-x86_64-linux)\n      lark (~> 2.0)\n    lark (2.0.rc1)\nBUNDLED WITH\n   2.5.0\n";
    check("Gemfile.lock", text, &["7 owl 1.2.3", "9 lark 2.0.rc1", "remote fork"]);
}

#[test]
fn composer() {
    let text = r#"{"packages": [
{"name": "wood/owl", "version": "v1.2.3", "source": {"type": "git"}, "authors": [{"name": "Zoë"}]},
{"name": "wood/own", "version": "1.0.0", "dist": {"type": "path"}}],
"packages-dev": [{"name": "wood/lark", "version": "dev-main"}]}"#;
    check("composer.lock", text, &["2 wood/owl v1.2.3", "4 wood/lark dev-main"]);
}

#[test]
fn a_broken_file_names_the_line() {
    for (path, text) in [
        ("requirements.txt", "owl==1\n<<<<<<< HEAD\nlark==1\n=======\nlark==2\n>>>>>>> other\n"),
        ("Cargo.lock", "[[package]]\nname = \n"),
        ("poetry.lock", "# no name\n[[package]]\nversion = '1'\n"),
        ("package-lock.json", "{\n\"packages\": ]}"),
        ("composer.lock", "{\n\"packages\": \"none\"}"),
        ("pnpm-lock.yaml", "lockfileVersion: 9\npackages: *undefined\n"),
        ("yarn.lock", "# v1\nnot a lock file\n"),
        ("go.mod", "module a\nrequire (\n\ta.test/owl v1.0.0\n"),
        ("pom.xml", "<project>\n</dependencies>"),
        ("Gemfile.lock", "GEM\nsource 'x'\n"),
    ] {
        check(path, text, &["2 error"]);
    }
    check("package-lock.json", &format!("{{\"a\": {}{}}}", "[".repeat(201), "]".repeat(201)), &["1 error"]);
}

#[test]
fn a_tarballs_url_says_what_is_installed() {
    for (path, expected) in [
        ("owl/-/owl-1.0.1.tgz#commit=1", &["owl 1.0.1"][..]),
        ("owl/-/owl-1.0.0.tgz#.git#", &["owl 1.0.1", "owl 1.0.0"]),
        ("owl/-/../../l%61rk/-/lark-2.0.0-rc.1.tgz?/owl/-/owl-1.0.1.tgz", &["owl 1.0.1", "lark 2.0.0-rc.1"]),
        ("npm/@wood%2fowl/-/@wood/owl-1.0.1.tgz", &["owl 1.0.1", "@wood/owl 1.0.1"]),
        ("download/owl/1.0.1/0abc", &["owl 1.0.1"]),
        ("files/latest.tgz", &["owl 1.0.1", "remote owl"]),
        ("owl.git#commit=1", &["remote owl"]),
    ] {
        let url = format!("https://example.com/{path}");
        let entry = format!(r#"{{"version": "1.0.1", "resolved": "{url}"}}"#);
        let encoded = url.replace('%', "%25").replace(':', "%3A");
        for (file, text) in [
            ("package-lock.json", format!("{{\"packages\":\n{{\"node_modules/owl\": {entry}}}}}")),
            ("package-lock.json", format!("{{\"dependencies\":\n{{\"owl\": {entry}}}}}")),
            ("yarn.lock", format!("# v1\nowl@^1:\n  version \"1.0.1\"\n  resolved \"{url}\"")),
            ("yarn.lock", format!("# v8\nowl@npm:^1:\n  version: 1.0.1\n  resolution: \"owl@{url}\"")),
            ("yarn.lock", format!("# v8\nowl@npm:^1:\n  resolution: \"owl@npm:1.0.1::__archiveUrl={encoded}\"")),
            (
                "pnpm-lock.yaml",
                format!("packages:\n  owl@1.0.1: {{resolution: {{tarball: '{url}'}}}}\nlockfileVersion: 9"),
            ),
        ] {
            let placed =
                |line: &&str| if line.starts_with("remote") { (*line).to_owned() } else { format!("2 {line}") };
            let expected: Vec<_> = expected.iter().map(placed).collect();
            check(file, &text, &expected.iter().map(String::as_str).collect::<Vec<_>>());
        }
    }
    let url = "https://example.com/owl/-/owl-1.0.0.tgz";
    for fields in [format!(r#""version": "{url}""#), format!(r#""version": "file:a", "resolved": "{url}""#)] {
        check("package-lock.json", &format!(r#"{{"dependencies": {{"owl": {{{fields}}}}}}}"#), &["1 owl 1.0.0"]);
    }
    check("yarn.lock", "owl@npm:^1:\n  version: 1.0.1\n  resolution: owl@npm:1.0.0", &["1 owl 1.0.1", "1 owl 1.0.0"]);
}

#[test]
fn a_wheels_url_says_what_is_installed() {
    let wheel = "https://example.com/packages/0a/owl-1.0-py3-none-any.whl";
    for (line, expected) in [
        (format!("owl[fast] @ {wheel}#sha256=00 ; os_name == 'nt'"), &["1 owl 1.0"][..]),
        (format!("lark@{wheel}"), &["1 owl 1.0"]),
        (wheel.replace("//", "//me@").replace("1.0", "1.0%2Bcpu"), &["1 owl 1.0+cpu"]),
        ("https://example.com/snowy-owl-1.0.tar.gz".to_owned(), &["1 snowy-owl 1.0"]),
        ("owl @ https://example.com/owl/archive/fix-1.zip".to_owned(), &["remote owl"]),
        ("-e git+https://example.com/owl@v1#egg=owl".to_owned(), &["remote owl"]),
        ("${MIRROR}/owl.zip".to_owned(), &["remote a URL"]),
        ("owl @ file:///own/owl-1.0-py3-none-any.whl".to_owned(), &[]),
    ] {
        check("requirements.txt", &line, expected);
    }
    let table = "[[package]]\nname = 'owl'\nversion = '1.1'\n";
    let both = ["2 owl 1.1", "2 owl 1.0"];
    check("poetry.lock", &format!("{table}source = {{ type = 'url', url = '{wheel}' }}"), &both);
    check("uv.lock", &format!("{table}wheels = [{{ url = '{wheel}' }}, {{ url = '{wheel}' }}]"), &both);
    check("uv.lock", &format!("{table}sdist = {{ url = 'https://example.com/Owl-1.1.0.zip' }}"), &both[..1]);
    check("uv.lock", &format!("{table}source = {{ url = 'https://example.com/a' }}"), &["2 owl 1.1", "remote owl"]);
    check("Pipfile.lock", &format!(r#"{{"default": {{"owl": {{"file": "{wheel}"}}}}}}"#), &["1 owl 1.0"]);
}

#[test]
fn an_include_is_known_in_each_spelling() {
    for (line, expected) in [
        ("-rbase.in", "a/base.in"),
        ("--pre --requirem ./b/../base", "a/base"),
        ("--constraint='my pins.txt'", "a/my pins.txt"),
        ("-c\t..\\base.txt", "base.txt"),
        ("-r ../../base.txt", "?"),
        ("-r /base.txt", "?"),
        ("-r https://example.com/requirements.txt", "?"),
    ] {
        check("a/requirements.txt", line, &[&format!("1 includes {expected}")]);
    }
    check("requirements.txt", "--require-hashes\n--extra-index-url https://example.com", &[]);
}
