//! Knows a programming language by its extensions and its names.

/// Each with its extensions.
const LANGUAGES: &[(&str, &str)] = &[
    ("Ada", "adb ads"),
    ("Assembly", "asm"),
    ("C", "c h"),
    ("C#", "cs cshtml razor"),
    ("C++", "cc cpp cxx hpp hh cu"),
    ("Clojure", "clj cljs cljc"),
    ("COBOL", "cob cbl"),
    ("Crystal", "cr"),
    ("Dart", "dart"),
    ("Elixir", "ex exs"),
    ("Elm", "elm"),
    ("Erlang", "erl"),
    ("F#", "fs fsx"),
    ("Fortran", "f90 f95 f03"),
    ("Go", "go"),
    ("Groovy", "groovy"),
    ("Haskell", "hs"),
    ("Java", "java jsp"),
    ("JavaScript", "js jsx mjs cjs vue svelte"),
    ("Julia", "jl"),
    ("Kotlin", "kt"),
    ("Lisp", "lisp el scm rkt"),
    ("Lua", "lua"),
    ("Nim", "nim"),
    ("Objective-C or MATLAB", "m mm"),
    ("OCaml", "ml"),
    ("Pascal", "pas"),
    ("Perl", "pl pm"),
    ("PHP", "php"),
    ("Python", "py ipynb"),
    ("R", "r"),
    ("Ruby", "rb erb"),
    ("Rust", "rs"),
    ("Scala", "scala"),
    ("Shell", "sh bash ps1 zsh bat"),
    ("Solidity", "sol"),
    ("SQL", "sql"),
    ("Swift", "swift"),
    ("Tcl", "tcl"),
    ("Terraform", "tf"),
    ("TypeScript", "ts tsx mts cts"),
    ("Visual Basic", "vb vbs"),
    ("Zig", "zig"),
];

/// One spelling for all of a language's names, such as `py` and `PYTHON`. One that is not known is in lower case.
pub fn language_named(name: &str) -> String {
    let name = name.trim().to_lowercase();
    let name = match name.as_str() {
        "golang" => "go",
        "csharp" => "c#",
        "objective-c" | "matlab" => "m",
        other => other,
    };
    let known = LANGUAGES.iter().map(|(known, _)| *known).find(|known| known.eq_ignore_ascii_case(name));
    known.or_else(|| language_of_extension(name)).unwrap_or(name).to_owned()
}

pub fn language(path: &str) -> Option<&'static str> {
    language_of_extension(path.rsplit_once('.')?.1)
}

fn language_of_extension(extension: &str) -> Option<&'static str> {
    let has = |extensions: &str| extensions.split(' ').any(|known| known.eq_ignore_ascii_case(extension));
    LANGUAGES.iter().find(|(_, extensions)| has(extensions)).map(|(name, _)| *name)
}
