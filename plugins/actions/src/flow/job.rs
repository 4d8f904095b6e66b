//! A job as one event runs it, which is what the checks receive.

use agentsec_formats::shell::{Command, Script, is_interpreter};
use agentsec_formats::value::Value;
use agentsec_sdk::{Finding, Span};

use super::scope::Scope;
use super::script::Effect;
use crate::guard::{Access, Trigger};
use crate::project::Document;
use crate::token::{self, Token};
use crate::uses::{self, Remote};

/// The programs that run code from the folder that they are started in.
const BUILD_TOOLS: &[&str] = &[
    "npm",
    "pnpm",
    "yarn",
    "bun",
    "npx",
    "make",
    "cmake",
    "just",
    "bazel",
    "mvn",
    "gradle",
    "sbt",
    "cargo",
    "pip",
    "pip3",
    "poetry",
    "uv",
    "tox",
    "nox",
    "pytest",
    "pre-commit",
    "bundle",
    "rake",
    "composer",
    "dotnet",
    "mix",
    "mkdocs",
    "terraform",
];
/// The actions that do.
const BUILD_ACTIONS: &[&str] = &[
    "docker/build-push-action",
    "docker/bake-action",
    "goreleaser/goreleaser-action",
    "gradle/gradle-build-action",
    "pre-commit/action",
    "cypress-io/github-action",
    "github/codeql-action/autobuild",
];

pub struct Job<'a> {
    pub document: &'a Document,
    /// For a composite action that no workflow here calls, its `runs`.
    pub value: &'a Value,
    pub trigger: &'a Trigger<'a>,
    /// Where the trigger is written, which may be in a caller.
    pub cause: Span,
    pub access: Access,
    pub permissions: Option<&'a Value>,
    /// Those of a composite action follow the step that calls it.
    pub steps: Vec<Step<'a>>,
}

pub struct Step<'a> {
    pub document: &'a Document,
    pub value: &'a Value,
    pub access: Access,
    pub scope: Scope<'a>,
    pub script: Script,
    pub effects: Vec<Effect>,
}

impl Job<'_> {
    /// Starts a finding's trace at the trigger.
    pub fn caused(&self, finding: Finding) -> Finding {
        if self.trigger.event.is_empty() {
            finding
        } else {
            finding.step(self.cause.clone(), "this event starts the run")
        }
    }

    pub fn token(&self) -> Token {
        Token::of(self.permissions)
    }

    /// Whether it is given a secret, or can ask for a cloud's credentials.
    pub fn has_secrets(&self) -> bool {
        let owners = self.document.root.get("env").into_iter().chain([self.value]);
        self.permissions.is_some_and(|it| it.text_of("id-token") == "write")
            || owners.flat_map(Value::descendants).any(|value| token::names_secret(&value.text))
    }
}

impl Step<'_> {
    /// Its `uses` or its `run`.
    pub fn span(&self) -> Span {
        self.document.entry(self.value.get("uses").or(self.value.get("run")).unwrap_or(self.value))
    }

    /// The folder into which it puts an artifact of another run.
    pub fn download(&self) -> Option<&str> {
        let is_foreign = |action: Remote| {
            // A fixed branch is the project's own.
            let branch = uses::input_text(self.value, "branch");
            action.name.ends_with("download-artifact")
                && (branch.is_empty() || branch.contains("${{"))
                && (!action.is_githubs() || uses::input(self.value, "run-id").is_some())
        };
        if Remote::of(self.value).is_some_and(is_foreign) {
            return Some(uses::in_workspace(uses::input_text(self.value, "path")));
        }
        if uses::input_text(self.value, "script").contains("downloadArtifact") {
            // It is an archive until a later step unpacks it.
            return Some("*");
        }
        let commands = self.script.commands();
        let command = commands.iter().find(|it| it.is(&["gh"]) && it.arguments().starts_with(&["run", "download"]))?;
        let folder = command.arguments().windows(2).find(|pair| ["-D", "--dir"].contains(&pair[0])).map(|pair| pair[1]);
        Some(folder.map_or("", uses::in_workspace))
    }

    /// Whether it runs code from a folder of the workspace. `job` may set the working directory.
    pub fn runs_code_in(&self, folder: &str, job: &Job) -> bool {
        let defaults = [job.value, &job.document.root].map(|it| it.at("defaults/run/working-directory"));
        let directory = self.value.get("working-directory").or(defaults.concat().first().copied());
        let is_inside = |path: &str| {
            let rest = uses::in_workspace(path).strip_prefix(folder);
            folder.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        if let Some(action) = Remote::of(self.value) {
            let builds =
                BUILD_ACTIONS.contains(&&*action.name) || uses::input_text(self.value, "bundler-cache") == "true";
            let loads =
                ["require('./", "require(\"./"].iter().any(|it| uses::input_text(self.value, "script").contains(it));
            let is_there = folder.is_empty() || self.value.at("with/*").iter().any(|it| is_inside(&it.text));
            return (builds || loads) && is_there;
        }
        if self.value.text_of("uses").starts_with("./") {
            return uses::local(self.value).is_some_and(is_inside);
        }
        let mut is_there = is_inside(directory.map_or("", |it| &it.text));
        self.script.commands().into_iter().any(|command| {
            let names_it = command.words.iter().any(|word| is_inside(&word.text));
            is_there |= command.is(&["cd", "pushd"]) && names_it;
            (is_there || names_it) && runs_local_code(command)
        })
    }
}

fn runs_local_code(command: &Command) -> bool {
    let is_relative = |path: &str| {
        let path = uses::in_workspace(path);
        path.starts_with(|c: char| c.is_alphanumeric() || c == '.') && !path.contains([' ', '\n', ':', '='])
    };
    let (first, arguments) = (command.words.first().map_or("", |word| &word.text), command.arguments());
    let operands: Vec<_> = arguments.iter().copied().filter(|it| !it.starts_with('-')).collect();
    match &*command.program {
        "go" => command.has(&["run", "test", "generate"]),
        "docker" => command.has(&["build", "compose"]),
        // A package that is installed by name is not the checkout's.
        "pip" | "pip3" => command.has(&["-r", "-e", "--requirement"]) || operands.iter().any(|it| it.starts_with('.')),
        _ if command.is(BUILD_TOOLS) => !command.has(&["-g", "--global", "--version"]),
        "python" if command.has(&["-m"]) => true,
        program if is_interpreter(program) => {
            !command.has(&["-c", "-e", "-"]) && operands.first().is_some_and(|it| is_relative(it))
        }
        _ => first.contains('/') && is_relative(first),
    }
}
