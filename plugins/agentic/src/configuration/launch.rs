//! Says which package or image a command fetches and starts.

use agentsec_formats::shell::Command;

/// The options of package runners that take the next word, and do not name the package.
const RUNNER_OPTIONS: &[&str] = &[
    "--registry",
    "--cache",
    "--prefix",
    "--loglevel",
    "--node-options",
    "--python",
    "-p",
    "--with",
    "-w",
    "--index",
    "--index-url",
    "-i",
    "--extra-index-url",
    "--default-index",
    "--directory",
    "--project",
    "--env-file",
    "--pip-args",
    "--with-requirements",
    "--constraints",
    "-c",
    "--prerelease",
    "--exclude-newer",
    "--cache-dir",
    "--refresh-package",
    "--allow-insecure-host",
];
/// The long options of `docker run` that take no value.
const CONTAINER_SWITCHES: &[&str] = &[
    "--rm",
    "--interactive",
    "--tty",
    "--init",
    "--detach",
    "--privileged",
    "--read-only",
    "--quiet",
    "--publish-all",
    "--no-healthcheck",
    "--oom-kill-disable",
    "--sig-proxy",
    "--use-api-socket",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Registry {
    Npm,
    PyPi,
    Container,
}

pub struct Launch<'a> {
    pub registry: Registry,
    /// The package or image, with its version as written.
    pub package: &'a str,
    /// The words before it, which are for the runner.
    pub options: Vec<&'a str>,
}

impl<'a> Launch<'a> {
    pub fn of(command: &'a Command) -> Option<Self> {
        let arguments = command.arguments();
        let (registry, words) = match (command.program.as_str(), &arguments[..]) {
            ("npx" | "bunx" | "pnpx", rest)
            | ("pnpm" | "yarn", ["dlx", rest @ ..])
            | ("npm" | "bun", ["x", rest @ ..])
            | ("npm", ["exec", rest @ ..]) => (Registry::Npm, rest),
            ("uvx", rest) | ("pipx", ["run", rest @ ..]) | ("uv", ["tool", "run", rest @ ..]) => (Registry::PyPi, rest),
            ("docker" | "podman" | "nerdctl", ["run", rest @ ..] | ["container", "run", rest @ ..]) => {
                (Registry::Container, rest)
            }
            _ => return None,
        };
        let names_package = |flag: &str| match registry {
            Registry::Npm => matches!(flag, "-p" | "--package"),
            Registry::PyPi => matches!(flag, "--from" | "--spec"),
            Registry::Container => false,
        };
        let takes_value = |flag: &str| match registry {
            Registry::Container if flag.starts_with("--") => !CONTAINER_SWITCHES.contains(&flag) && !flag.contains('='),
            Registry::Container => flag.trim_start_matches(['-', 'i', 't', 'd', 'q', 'P']).len() == 1,
            _ => RUNNER_OPTIONS.contains(&flag) && !names_package(flag),
        };
        let mut at = 0;
        let package = loop {
            match *words.get(at)? {
                word if !word.starts_with('-') => break word,
                word => match word.split_once('=') {
                    Some((flag, package)) if names_package(flag) => break package,
                    _ => at += if takes_value(word) { 2 } else { 1 },
                },
            }
        };
        Some(Self { registry, package, options: words[..at].to_vec() })
    }

    /// The package without its version, and the version.
    pub fn name_and_version(&self) -> (&'a str, &'a str) {
        let last_part = self.package.rfind('/').map_or(0, |slash| slash + 1);
        let markers: &[char] =
            if self.registry == Registry::Container { &[':', '@'] } else { &['@', '=', '<', '>', '~'] };
        self.package.split_at(self.package[last_part..].find(markers).map_or(self.package.len(), |at| last_part + at))
    }
}
