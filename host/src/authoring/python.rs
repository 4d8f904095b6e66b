//! A project in Python, which componentize-py builds.

use std::path::Path;

use anyhow::{Result, ensure};

use super::language::Layout;
use super::tool::Tool;
use super::{Project, wit};

pub const LAYOUT: Layout = Layout {
    manifest: "pyproject.toml",
    source: "app.py",
    first_steps: if cfg!(windows) {
        &["py -m venv .venv", r".venv\Scripts\pip install -r requirements.txt"]
    } else {
        &["python3 -m venv .venv", ".venv/bin/pip install -r requirements.txt"]
    },
    template: &[
        (".gitignore", include_str!("template/python/gitignore")),
        ("README.md", include_str!("template/python/README.md")),
        ("app.py", include_str!("template/python/app.py")),
        ("pyproject.toml", include_str!("template/python/manifest.toml")),
        ("requirements.txt", include_str!("template/python/requirements.txt")),
        (wit::FILE, wit::TEXT),
    ],
};

const PROGRAM: &str = if cfg!(windows) { "componentize-py.exe" } else { "componentize-py" };
const BIN: &str = if cfg!(windows) { "Scripts" } else { "bin" };

pub fn build(project: &Project, output: &Path) -> Result<()> {
    let Project { folder, manifest, .. } = project;
    ensure!(folder.join(LAYOUT.source).is_file(), "{} has no app.py; put the plugin there", folder.display());
    wit::prepare(folder)?;
    let environment = folder.join(".venv");
    let remedy = format!("in the project, run `{}`", LAYOUT.first_steps.join("` and `"));
    let tool = Tool::new(PROGRAM, folder, &remedy).preferring(&environment.join(BIN));
    let command = || {
        let mut command = tool.command(["--quiet", "--wit-path", wit::FOLDER, "--world", &manifest.agentsec.world]);
        // That is where it looks for the packages that the plugin imports.
        command.envs(environment.is_dir().then_some(("VIRTUAL_ENV", &environment)));
        command
    };
    tool.run(command().args(["bindings", wit::BINDINGS]))?;
    tool.run(command().args(["componentize", "app", "--output"]).arg(output))
}
