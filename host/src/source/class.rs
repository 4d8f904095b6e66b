//! Says what a file is to its project: code in some language, a lock file, settings or data, and whose it is.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use super::content::HEAD;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Class {
    pub kind: FileKind,
    /// Third-party code that the project carries: in a folder for that, or minified.
    pub is_vendored: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// With the name of its language.
    Code(&'static str),
    Lock,
    /// Named like a lock file, but of no format that is known to be text.
    OtherLock,
    /// What a build, a deployment or an agent acts on.
    Settings,
    /// Any other text.
    Data,
    Other,
}

/// Each language with its extensions, its whole names and its interpreters.
const LANGUAGES: &[(&str, &str, &str, &str)] = &[
    ("Apex", "trigger", "", ""),
    ("AppleScript", "applescript", "", "osascript"),
    ("ASP", "asp aspx ascx ashx", "", ""),
    ("Astro", "astro", "", ""),
    ("Batch", "bat cmd", "", ""),
    ("Bicep", "bicep", "", ""),
    ("C", "c h", "", ""),
    ("C#", "cs csx", "", ""),
    ("C++", "cc cpp cxx hh hpp hxx cu", "", ""),
    ("Clojure", "clj cljc cljs", "", "bb"),
    ("COBOL", "cbl cob", "", ""),
    ("CoffeeScript", "coffee", "", ""),
    ("ColdFusion", "cfc cfm", "", ""),
    ("Crystal", "cr", "", ""),
    ("Dart", "dart", "", ""),
    ("Dockerfile", "dockerfile", "dockerfile containerfile", ""),
    ("EJS", "ejs", "", ""),
    ("Elixir", "ex exs", "", "elixir"),
    ("ERB", "erb", "", ""),
    ("Erlang", "erl hrl", "", "escript"),
    ("F#", "fsx fsi", "", ""),
    ("Fortran", "f90 f95", "", ""),
    ("Go", "go", "", ""),
    ("Groovy", "groovy gradle", "jenkinsfile", "groovy"),
    ("Haskell", "hs", "", "runhaskell"),
    ("Java", "java", "", ""),
    ("JavaScript", "js jsx mjs cjs es6", "", "node nodejs"),
    ("JSP", "jsp jspf jspx", "", ""),
    ("Julia", "jl", "", "julia"),
    ("Jupyter", "ipynb", "", ""),
    ("Kotlin", "kt kts", "", "kotlin"),
    ("Lisp", "el lisp rkt scm", "", ""),
    ("Lua", "lua", "", "lua luajit"),
    ("Make", "mk", "makefile gnumakefile", "make"),
    ("Nim", "nim", "", ""),
    ("Nix", "nix", "", ""),
    ("Objective-C or MATLAB", "m mm", "", ""),
    ("OCaml", "ml mli", "", "ocaml"),
    ("Pascal", "pas", "", ""),
    ("Perl", "pl pm cgi", "", "perl"),
    ("PHP", "php phtml php3 php4 php5 php7 ctp", "", "php"),
    ("PowerShell", "ps1 psm1", "", "pwsh"),
    ("Python", "py pyi pyw pyx", "", "python pypy"),
    ("R", "r", "", "Rscript"),
    ("Razor", "cshtml razor", "", ""),
    ("Ruby", "rb rake gemspec ru", "gemfile rakefile", "ruby jruby"),
    ("Rust", "rs", "", "rust-script"),
    ("Scala", "scala sbt", "", "scala"),
    ("Shell", "sh bash zsh ksh fish command", ".bashrc .bash_profile .profile .zshrc", "sh bash dash ash ksh zsh fish"),
    ("Solidity", "sol", "", ""),
    ("Svelte", "svelte", "", ""),
    ("Swift", "swift", "", "swift"),
    ("Tcl", "tcl", "", "tclsh expect"),
    ("Terraform", "tf tofu", "", ""),
    ("TypeScript", "ts tsx mts cts", "", "ts-node tsx deno bun"),
    ("Visual Basic", "vb vbs", "", ""),
    ("Vue", "vue", "", ""),
    ("Zig", "zig", "", ""),
];
/// These are PHP only if they open its tag.
const PHP_INCLUDES: &str = "inc module install theme";

const LOCKS: &str = "bun.lock cargo.lock composer.lock deno.lock gemfile.lock gems.locked go.mod gradle.lockfile \
                     npm-shrinkwrap.json package-lock.json package.resolved packages.config pdm.lock pipfile.lock \
                     pnpm-lock.yaml poetry.lock pom.xml uv.lock yarn.lock";
/// How the names of other lock files start and end.
const LOCK_AFFIXES: [(&str, &str); 4] = [
    ("", "-gradle.lockfile .csproj .fsproj .props .targets .vbproj .versions.toml"),
    ("packages.", ".lock.json"),
    ("pylock.", ".toml"),
    ("sbom", ".json .xml"),
];
const BILL_ENDINGS: &str = ".cdx.json .cdx.xml .spdx bom.json bom.xml cyclonedx.json cyclonedx.xml spdx.json";
const SETTINGS: &str = "cfg conf env hcl ini mdc properties tfvars toml yaml yml code-workspace";
const SETTINGS_NAMES: &str = "agents.md claude.md gemini.md skill.md .cursorrules .envrc .netrc .npmrc .pypirc \
                              composer.json hooks.json manifest.json package.json";
const DATA: &str =
    "css csv htm html inc j2 jinja json json5 jsonc jsonl key log md mdx pem rst sql svg tpl tsv txt xml";
/// Ciphertext, as in `.env.gpg`.
const ENCRYPTED: &str = "age enc encrypted gpg pgp";

const VENDOR_FOLDERS: &str = ".venv .yarn _vendor bower_components node_modules pods site-packages third-party \
                              third_party thirdparty vendored";
/// Below one of these, `vendor` is a word of the application's own, unless it is among its assets.
const SOURCE_FOLDERS: &str = "app controllers internal main models pkg src";
const ASSET_FOLDERS: &str = "assets js lib libs public static";
/// A minifier leaves lines at least this long, in which fewer than one byte in ten is a space.
const MINIFIED_LINE: usize = 1_000;
/// An MPEG stream, which shares `.ts` with TypeScript, has a `G` at the start of each packet.
const VIDEO_PACKET: usize = 188;

impl Class {
    /// `text` may be only the start of the file, or empty if the name has to do.
    pub fn of(path: &str, text: &str) -> Self {
        Self::reading(path, &|| text)
    }

    /// It calls `text` only if the name does not settle it.
    pub fn reading<'t>(path: &str, text: &impl Fn() -> &'t str) -> Self {
        let path = path.to_ascii_lowercase();
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let kind = kind(folders, name, text);
        let is_minified = kind == FileKind::Code("JavaScript") && is_minified(name, text());
        Self { kind, is_vendored: is_minified || is_vendor_folder(folders) }
    }
}

impl FileKind {
    /// Whether it decides what the project does.
    pub fn is_source(self) -> bool {
        matches!(self, Self::Code(_) | Self::Lock | Self::Settings)
    }
}

/// The program that a first line such as `#!/usr/bin/env -S python3.12 -u` names.
pub fn interpreter(text: &str) -> Option<&str> {
    let words = text.strip_prefix("#!")?.lines().next()?.split_whitespace();
    let programs = words.filter(|word| !word.starts_with('-') && !word.contains('='));
    programs.filter_map(|word| word.rsplit('/').next()).find(|name| *name != "env")
}

fn kind<'t>(folders: &str, name: &str, text: &impl Fn() -> &'t str) -> FileKind {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if is_lock(folders, name, extension) {
        FileKind::Lock
    } else if is_one_of("lock lockb lockfile", extension) && !name.starts_with('.') {
        FileKind::OtherLock
    } else if extension == "ts" && is_video(text()) {
        FileKind::Data
    } else if let Some(language) = language(name, extension, text) {
        FileKind::Code(language)
    } else if is_settings(folders, name, extension) {
        FileKind::Settings
    } else if is_one_of(DATA, extension) {
        FileKind::Data
    } else {
        FileKind::Other
    }
}

fn is_lock(folders: &str, name: &str, extension: &str) -> bool {
    let is_requirements = |word: &str| is_one_of("requirements constraints", word);
    let mut words = name.split(['-', '_', '.']).chain(Path::new(folders).file_name().and_then(|it| it.to_str()));
    let ends_with = |endings: &str| endings.split(' ').any(|ending| name.ends_with(ending));
    is_one_of(LOCKS, name)
        || ends_with(BILL_ENDINGS)
        || LOCK_AFFIXES.iter().any(|(start, endings)| name.starts_with(start) && ends_with(endings))
        || (extension == "txt" && words.any(is_requirements))
}

fn language<'t>(name: &str, extension: &str, text: &impl Fn() -> &'t str) -> Option<&'static str> {
    /// The index in `LANGUAGES`, for each of the three columns of words.
    static ROWS: LazyLock<[HashMap<&str, usize>; 3]> = LazyLock::new(|| {
        [0, 1, 2].map(|column| {
            let lists = LANGUAGES.iter().map(|&(_, extensions, names, programs)| [extensions, names, programs][column]);
            lists.enumerate().flat_map(|(row, list)| list.split_whitespace().map(move |word| (word, row))).collect()
        })
    });
    let program = if name.contains('.') { None } else { interpreter(text()) };
    let program = program.map(|name| name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'));
    let rows =
        ROWS.iter().zip([extension, name, program.unwrap_or_default()]).filter_map(|(rows, word)| rows.get(word));
    match rows.min().map(|&row| LANGUAGES[row]) {
        Some((language, ..)) => Some(language),
        None if program.is_some() => Some("other scripts"),
        None if is_one_of(PHP_INCLUDES, extension) && text().contains("<?") => Some("PHP"),
        None if is_one_of("htm html", extension) && has_inline_script(text()) => Some("scripts in HTML"),
        None => None,
    }
}

fn has_inline_script(html: &str) -> bool {
    html.split("<script")
        .skip(1)
        .filter_map(|rest| rest.split_once('>'))
        .any(|(attributes, body)| !attributes.contains("json") && !body.trim_start().starts_with("</script"))
}

fn is_settings(folders: &str, name: &str, extension: &str) -> bool {
    let is_hidden = name.starts_with('.') || folders.split('/').any(|folder| folder.starts_with('.'));
    let is_named_so = ["config", "mcp", "settings"].iter().any(|word| name.contains(word));
    is_one_of(SETTINGS, extension)
        || is_one_of(SETTINGS_NAMES, name)
        || (name.starts_with(".env.") && !is_one_of(ENCRYPTED, extension))
        || (is_hidden && is_one_of("json md", extension))
        || (is_named_so && extension == "json")
}

fn is_vendor_folder(folders: &str) -> bool {
    let mut is_in_source = false;
    folders.split('/').any(|folder| {
        is_in_source = is_one_of(SOURCE_FOLDERS, folder) || (is_in_source && !is_one_of(ASSET_FOLDERS, folder));
        is_one_of(VENDOR_FOLDERS, folder) || (is_one_of("vendor vendors", folder) && !is_in_source)
    })
}

fn is_minified(name: &str, text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(HEAD as usize)];
    let is_dense = |line: &str| {
        let count = |bytes: &[u8]| line.bytes().filter(|byte| bytes.contains(byte)).count();
        // A long string of data has no spaces either, but nor has it brackets.
        line.len() >= MINIFIED_LINE && count(b" ") * 10 < line.len() && count(b"(){}") * 50 > line.len()
    };
    name.contains(".min.") || name.ends_with("-min.js") || head.lines().any(is_dense)
}

/// `text` has one character for each byte.
fn is_video(text: &str) -> bool {
    text.contains('\0') && text.len() > VIDEO_PACKET && text.chars().step_by(VIDEO_PACKET).all(|first| first == 'G')
}

fn is_one_of(list: &str, item: &str) -> bool {
    // The search for a substring is far quicker, and rules out nearly all.
    !item.is_empty() && list.contains(item) && list.split(' ').any(|known| known == item)
}

#[cfg(test)]
mod tests {
    use super::FileKind::{Code, Data, Lock, Other, OtherLock, Settings};
    use super::*;

    #[test]
    fn a_file_is_known_by_its_name_and_where_that_is_not_enough_by_its_text() {
        let video = format!("G\0{}", "x".repeat(VIDEO_PACKET - 2)).repeat(3);
        for (path, text, expected) in [
            ("src/App.KT", "", Code("Kotlin")),
            ("bin/deploy", "#!/usr/bin/env perl5.36 -w\n", Code("Perl")),
            ("bin/report", "#!/usr/bin/awk -f\n", Code("other scripts")),
            ("db.inc", "<?php echo 1;", Code("PHP")),
            ("macros.inc", "mov ax, 1", Data),
            ("a.html", "<script type=\"module\">run()</script>", Code("scripts in HTML")),
            ("a.html", "<script src=\"a.js\"> </script><script type=\"application/json\">{}</script>", Data),
            ("clip.ts", &video, Data),
            ("requirements/dev.txt", "", Lock),
            ("bom.json", "", Lock),
            ("out/sbom-web.xml", "", Lock),
            ("eng/Versions.props", "", Lock),
            ("packages.lock.json", "", Lock),
            ("pylock.dev.toml", "", Lock),
            ("ios/Podfile.lock", "", OtherLock),
            (".github/workflows/ci.yml", "", Settings),
            (".claude/commands/ship.md", "", Settings),
            (".env.local", "", Settings),
            (".env.gpg", "", Other),
            ("data/cities.json", "", Data),
            ("LICENSE", "", Other),
        ] {
            assert_eq!(Class::of(path, text).kind, expected, "{path}");
        }
    }

    #[test]
    fn third_party_code_is_in_a_folder_for_it_or_minified() {
        let (minified, data) = ("f(a,{b:1});".repeat(200), format!("const logo = '{}';", "QUJD".repeat(600)));
        for (path, text, expected) in [
            ("vendor/github.com/a/b.go", "", true),
            ("src/static/vendor/a.js", "", true),
            ("web/node_modules/a/index.js", "", true),
            ("js/a.min.js", "", true),
            ("js/bundle.js", &minified, true),
            ("js/logo.js", &data, false),
            ("a.py", &minified, false),
            ("app/controllers/vendor/orders.rb", "", false),
            ("src/main/java/com/shop/vendor/Orders.java", "", false),
        ] {
            assert_eq!(Class::of(path, text).is_vendored, expected, "{path}");
        }
    }
}
