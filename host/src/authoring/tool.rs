//! Runs a language's own tools for a project. Nothing is ever installed.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Tool<'a> {
    program: PathBuf,
    /// It runs there, so that the project's own settings apply.
    folder: &'a Path,
    /// How to get it.
    remedy: &'a str,
}

impl<'a> Tool<'a> {
    pub fn new(program: impl Into<PathBuf>, folder: &'a Path, remedy: &'a str) -> Self {
        Self { program: program.into(), folder, remedy }
    }

    /// Takes the copy that the project has in `bin`, if any, over the one on the `PATH`.
    pub fn preferring(self, bin: &Path) -> Self {
        let own = bin.join(&self.program);
        if own.is_file() { Self { program: own, ..self } } else { self }
    }

    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).current_dir(self.folder).stderr(Stdio::inherit());
        command
    }

    /// All that it prints goes to stderr, because stdout may be for JSON.
    pub fn run(&self, command: &mut Command) -> Result<()> {
        self.read(command.stdout(io::stderr())).map(drop)
    }

    /// Gives its stdout.
    pub fn read(&self, command: &mut Command) -> Result<String> {
        let program = self.program.display();
        let output = command.output().with_context(|| format!("cannot run `{program}`; {}", self.remedy))?;
        ensure!(output.status.success(), "`{program}` failed in {}; see its messages above", self.folder.display());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
