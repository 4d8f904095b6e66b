//! A project in JavaScript, which jco builds.

use std::path::Path;

use anyhow::{Result, ensure};

use super::language::Layout;
use super::scaffold::write;
use super::tool::Tool;
use super::{Project, wit};

pub const LAYOUT: Layout = Layout {
    manifest: "package.json",
    source: "plugin.js",
    first_steps: &["npm install"],
    template: &[
        (".gitignore", include_str!("template/javascript/gitignore")),
        ("README.md", include_str!("template/javascript/README.md")),
        ("package.json", include_str!("template/javascript/manifest.json")),
        ("plugin.js", include_str!("template/javascript/plugin.js")),
        ("tsconfig.json", include_str!("template/javascript/tsconfig.json")),
        (wit::FILE, wit::TEXT),
    ],
};

const PROGRAM: &str = if cfg!(windows) { "jco.cmd" } else { "jco" };
const ENTRY: &str = include_str!("template/javascript/entry.js");
/// The bundler would warn that it cannot find the host's functions.
const BUNDLE_CONFIG: &str = "export default { external: [/^agentsec:/] };\n";

pub fn build(project: &Project, output: &Path) -> Result<()> {
    let Project { folder, manifest, .. } = project;
    ensure!(folder.join(LAYOUT.source).is_file(), "{} has no plugin.js; put the plugin there", folder.display());
    wit::prepare(folder)?;
    let jco =
        Tool::new(PROGRAM, folder, "in the project, run `npm install`").preferring(&folder.join("node_modules/.bin"));
    let world = ["--world-name", &manifest.agentsec.world];
    jco.run(jco.command(["guest-types", wit::FOLDER, "--quiet", "--out-dir", wit::BINDINGS]).args(world))?;

    let [entry, config] = ["entry.js", "bundle.mjs"].map(|name| format!("{}/{name}", wit::BINDINGS));
    write(&folder.join(&entry), ENTRY)?;
    write(&folder.join(&config), BUNDLE_CONFIG)?;
    // Without a bundle, it finds no imported file or package.
    let mut command =
        jco.command(["componentize", &entry, "--bundle", "--bundle-config", &config, "--wit", wit::FOLDER]);
    // Either would import `wasi:http`, which the sandbox does not offer.
    command.args(world).args(["--disable", "http", "fetch-event"]);
    jco.run(command.arg("--out").arg(output))
}
