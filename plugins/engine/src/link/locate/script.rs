//! JavaScript's and TypeScript's imports: relative paths, a `tsconfig`'s aliases, and the packages of a workspace.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Locator, folder, folders_above, join, manifests, nearness};
use crate::link::FileId;

const EXTENSIONS: [&str; 8] = [".ts", ".js", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts"];
/// The usual folders for build output.
const OUTPUTS: [&str; 7] = ["dist", "build", "lib", "out", "esm", "cjs", "es"];
const MAX_EXTENDED: usize = 8;

pub struct Manifests {
    /// The `tsconfig` and `jsconfig` files, by path.
    configs: BTreeMap<String, Value>,
    /// The paths of `configs`, by folder.
    configured: BTreeMap<String, Vec<String>>,
    /// The `package.json` files, by folder.
    packages: BTreeMap<String, Value>,
    /// The folders of `packages`, by package name.
    named: BTreeMap<String, Vec<String>>,
}

impl Manifests {
    pub fn read() -> Self {
        let parse = |(path, text): (String, String)| {
            Some((path, jsonc_parser::parse_to_serde_value::<Value>(&text, &Default::default()).ok()?))
        };
        let configs: BTreeMap<_, _> = manifests("**/{ts,js}config*.json").filter_map(parse).collect();
        let packages = manifests("**/package.json").filter_map(parse).map(|(path, it)| (folder(&path).to_owned(), it));
        let mut all =
            Self { configs, packages: packages.collect(), configured: BTreeMap::new(), named: BTreeMap::new() };
        for path in all.configs.keys() {
            all.configured.entry(folder(path).to_owned()).or_default().push(path.clone());
        }
        for (root, name) in all.packages.iter().filter_map(|(root, package)| Some((root, package["name"].as_str()?))) {
            all.named.entry(name.to_owned()).or_default().push(root.clone());
        }
        all
    }

    pub fn locate(&self, locator: &Locator, from: &str, specifier: &str) -> Option<FileId> {
        if specifier.starts_with('.') {
            let in_package = || self.exported(locator, &format!("{}/", join(from, specifier)?), ".");
            return find(locator, from, specifier).or_else(in_package);
        }
        let mut configs = folders_above(from).filter_map(|above| self.configured.get(above)).flatten();
        let by_convention = || {
            let relative = ["@/", "~/", "$lib/"].iter().find_map(|alias| specifier.strip_prefix(alias))?;
            let roots =
                folders_above(from).flat_map(|root| ["src", "", "app", "src/lib"].map(|it| format!("{root}{it}")));
            roots.into_iter().find_map(|root| find(locator, &root, relative))
        };
        (configs.find_map(|config| self.aliased(locator, config, specifier)))
            .or_else(|| self.in_package(locator, from, specifier))
            .or_else(by_convention)
    }

    fn aliased(&self, locator: &Locator, config: &str, specifier: &str) -> Option<FileId> {
        let base = self.option(config, "baseUrl", MAX_EXTENDED).and_then(|(root, base)| join(root, base.as_str()?));
        let by_paths = || {
            let (root, paths) = self.option(config, "paths", MAX_EXTENDED)?;
            substitutes(paths, specifier).iter().find_map(|path| find(locator, base.as_deref().unwrap_or(root), path))
        };
        by_paths().or_else(|| find(locator, base.as_ref()?, specifier))
    }

    /// One of the `compilerOptions`, with the folder of the file that sets it.
    fn option(&self, config: &str, name: &str, depth: usize) -> Option<(&str, &Value)> {
        let (path, own) =
            self.configs.get_key_value(config).or_else(|| self.configs.get_key_value(&format!("{config}.json")))?;
        let inherited = |parent: &&str| self.option(&join(folder(path), parent)?, name, depth.checked_sub(1)?);
        let own_value = own["compilerOptions"].get(name).map(|value| (folder(path), value));
        own_value.or_else(|| strings(&own["extends"]).iter().rev().take(MAX_EXTENDED / 2).find_map(inherited))
    }

    fn in_package(&self, locator: &Locator, from: &str, specifier: &str) -> Option<FileId> {
        if specifier.starts_with('#') {
            let (root, package) = folders_above(from).find_map(|above| self.packages.get_key_value(above))?;
            return substitutes(&package["imports"], specifier)
                .iter()
                .find_map(|path| find_source(locator, root, path));
        }
        let end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
        let (name, inside) = specifier.split_at(end.map_or(specifier.len(), |(at, _)| at));
        let root = self.named.get(name)?.iter().max_by_key(|root| nearness(root, from))?;
        self.exported(locator, root, &format!(".{inside}"))
    }

    /// `subpath` is `.` or `./a`.
    fn exported(&self, locator: &Locator, root: &str, subpath: &str) -> Option<FileId> {
        let package = self.packages.get(root)?;
        let has_subpaths = package["exports"].as_object().is_some_and(|all| all.keys().any(|key| key.starts_with('.')));
        let mut paths = substitutes(&package["exports"], subpath);
        if subpath == "." {
            let fields = ["exports", "source", "module", "main"].into_iter().skip(usize::from(has_subpaths));
            paths.extend(fields.flat_map(|field| strings(&package[field])).map(str::to_owned));
        }
        paths.extend([subpath.to_owned(), format!("src/{subpath}")]);
        paths.iter().find_map(|path| find_source(locator, root, path))
    }
}

/// Maps a name through the most specific matching key of a table, such as `@lib/*`.
fn substitutes(table: &Value, name: &str) -> Vec<String> {
    let fitting = table.as_object().into_iter().flatten().filter_map(|(key, targets)| match key.split_once('*') {
        Some((start, end)) => Some((name.strip_prefix(start)?.strip_suffix(end)?, targets)),
        None => (key == name).then_some(("", targets)),
    });
    let Some((middle, targets)) = fitting.min_by_key(|(middle, _)| middle.len()) else { return Vec::new() };
    strings(targets).iter().map(|target| target.replace('*', middle)).collect()
}

/// All the strings in a JSON value, ignoring export conditions.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(entries) => entries.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// Maps a path in build output, which `package.json` names, back to its source file.
fn find_source(locator: &Locator, root: &str, path: &str) -> Option<FileId> {
    let parts: Vec<_> = path.split('/').filter(|&part| part != ".").collect();
    let built = parts.iter().take_while(|part| OUTPUTS.contains(part)).count();
    let source =
        || ["src/", ""].iter().find_map(|own| find(locator, &format!("{root}{own}"), &parts[built..].join("/")));
    (built > 0).then(source).flatten().or_else(|| find(locator, root, path))
}

fn find(locator: &Locator, root: &str, relative: &str) -> Option<FileId> {
    let path = join(root, relative).filter(|path| !path.ends_with(".d.ts"))?;
    let with_extension = |stem: &str| {
        let rank = |path: &str| EXTENSIONS.iter().position(|&extension| extension == &path[stem.len()..]);
        let dotted = format!("{stem}.");
        locator.starting_with(&dotted).filter_map(|(file, path)| Some((rank(path)?, file))).min().map(|(_, file)| file)
    };
    // TypeScript is imported under the name that it is compiled to.
    let compiled = || with_extension(EXTENSIONS.iter().find_map(|extension| path.strip_suffix(extension))?);
    locator
        .find(&path)
        .or_else(|| with_extension(&path))
        .or_else(compiled)
        .or_else(|| with_extension(&join(&path, "index")?))
}
