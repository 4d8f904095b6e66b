//! Each format describes one project: it uses `web`, which requires `parser`, which requires `owl`; and it tests with
//! `checker`, which requires `owl` and `lark`.

use agentsec_sdk::testing::add_file;

use super::parse;

const FULL: &str = "checker: direct dev, lark: checker dev, owl: web > parser, parser: web, web: direct";
/// Where the files do not say what is for development.
const PLAIN: &str = "checker: direct, lark: checker, owl: checker, parser: web, web: direct";
const REQUIRES: [(&str, &[&str]); 5] =
    [("web", &["parser"]), ("parser", &["owl"]), ("owl", &[]), ("checker", &["owl", "lark"]), ("lark", &[])];
const PACKAGE_JSON: &str = r#""dependencies": {"web": "^1"}, "devDependencies": {"checker": "^1"}"#;

#[track_caller]
fn check(path: &str, text: &str, expected: &str) {
    for text in [text, &text.replace('\n', "\r\n")] {
        let lock = parse(path, text).unwrap();
        let routes = lock.graph.routes();
        let mut found = Vec::from_iter(lock.packages.iter().map(|package| {
            let role = routes.role(package);
            let way = if role.is_direct == Some(true) { "direct".to_owned() } else { role.chain.join(" > ") };
            format!("{}: {way}{}", package.name, if role.is_development == Some(true) { " dev" } else { "" })
        }));
        found.sort();
        assert_eq!(found.join(", "), expected, "{text}");
    }
}

/// `entry` for each package, with its `NAME`, whether it is for `DEV`, and as its `LIST`, an `item` for each requirement.
/// A comma at the end of either is a separator.
fn each(entry: &str, item: &str) -> String {
    let join = |all: String| all.trim_end_matches(',').to_owned();
    let fill = |(name, required): (&str, &[&str])| {
        let list = join(required.iter().map(|name| item.replace("NAME", name)).collect());
        entry
            .replace("NAME", name)
            .replace("LIST", &list)
            .replace("DEV", &["checker", "lark"].contains(&name).to_string())
    };
    join(REQUIRES.map(fill).concat())
}

#[test]
fn npm() {
    let entries =
        each(r#""node_modules/NAME": {"version": "1.0.0", "dev": DEV, "dependencies": {LIST}},"#, r#""NAME": "^1","#);
    check("package-lock.json", &format!(r#"{{"packages": {{"": {{{PACKAGE_JSON}}}, {entries}}}}}"#), FULL);
    add_file("package.json", format!("{{{PACKAGE_JSON}}}"));
    let entries = each(r#""NAME": {"version": "1.0.0", "dev": DEV, "requires": {LIST}},"#, r#""NAME": "^1","#);
    check("package-lock.json", &format!(r#"{{"dependencies": {{{entries}}}}}"#), FULL);
}

#[test]
fn a_nested_version_is_the_one_that_its_parent_gets() {
    let npm = r#"{"packages": {"": {"dependencies": {"owl": "2", "@wood/web": "1"}}, "node_modules/owl": {"version": "2.0.0"},
"node_modules/@wood/web": {"version": "1.0.0", "dependencies": {"owl": "1"}},
"node_modules/@wood/web/node_modules/owl": {"version": "1.0.0"}}}"#;
    let bun = r#"{"lockfileVersion": 1, "workspaces": {"": {"dependencies": {"owl": "2", "@wood/web": "1"}}}, "packages": {
"owl": ["owl@2.0.0"], "@wood/web": ["@wood/web@1.0.0", "", {"dependencies": {"owl": "1"}}], "@wood/web/owl": ["owl@1.0.0"]}}"#;
    check("package-lock.json", npm, "@wood/web: direct, owl: @wood/web, owl: direct");
    check("bun.lock", bun, "@wood/web: direct, owl: @wood/web, owl: direct");
    let namesake = bun.replace(r#""": {"#, r#""": {"name": "@wood/web", "#);
    check("bun.lock", &namesake, "@wood/web: direct, owl: @wood/web, owl: direct");
}

#[test]
fn pnpm() {
    let roots =
        "{dependencies: {web: {version: 1.0.0(owl@1.0.0)}}, devDependencies: {nickname: {version: checker@1.0.0}}}";
    let snapshots = each("  NAME@1.0.0(owl@1.0.0): {dependencies: {LIST}}\n", "NAME: 1.0.0,");
    let packages = each("  NAME@1.0.0: {}\n", "");
    check(
        "pnpm-lock.yaml",
        &format!("lockfileVersion: 9\nimporters:\n  .: {roots}\npackages:\n{packages}snapshots:\n{snapshots}"),
        FULL,
    );
    let packages = each("  /NAME/1.0.0: {dependencies: {LIST}}\n", "NAME: 1.0.0_owl@1.0.0,");
    let roots = "dependencies: {web: 1.0.0}\ndevDependencies: {nickname: /checker/1.0.0}";
    check("pnpm-lock.yaml", &format!("lockfileVersion: 5.4\n{roots}\npackages:\n{packages}"), FULL);
}

#[test]
fn yarn() {
    let berry = each("\"NAME@npm:^1\":\n  version: 1.0.0\n  dependencies:\nLIST", "    NAME: \"npm:^1\"\n")
        + "\"app@workspace:.\":\n  dependencies:\n    checker: ^1\n    web: ^1\n";
    check("yarn.lock", &berry, PLAIN);
    add_file("package.json", r#"{"workspaces": ["apps/*"]}"#);
    add_file("apps/shop/package.json", format!("{{{PACKAGE_JSON}}}"));
    check("yarn.lock", &berry, FULL);
    check(
        "yarn.lock",
        &each("NAME@1.0.0, NAME@^1:\n  version \"1.0.0\"\n  dependencies:\nLIST", "    NAME \"^1\"\n"),
        FULL,
    );
}

#[test]
fn bun_and_deno() {
    let entries = each(r#""NAME": ["NAME@1.0.0", "", {"dependencies": {LIST}}],"#, r#""NAME": "^1","#);
    let workspaces = format!(r#""lockfileVersion": 1, "workspaces": {{"": {{{PACKAGE_JSON}}}}}"#);
    check("bun.lock", &format!(r#"{{{workspaces}, "packages": {{{entries}}}}}"#), FULL);
    let entries = each(r#""NAME@1.0.0": {"dependencies": [LIST]},"#, r#""NAME","#);
    let specifiers = r#""specifiers": {"npm:checker@1": "1.0.0", "npm:web@1": "1.0.0"}"#;
    check("deno.lock", &format!(r#"{{"version": "4", {specifiers}, "npm": {{{entries}}}}}"#), PLAIN);
}

#[test]
fn what_only_a_jsr_package_requires_is_not_direct() {
    let text = r#"{"version": "5", "specifiers": {"npm:owl@1": "1.0.0", "npm:lark@1": "1.0.0"},
"jsr": {"@wood/web@1.0.0": {"dependencies": ["npm:owl", "npm:lark@1"]}},
"npm": {"owl@1.0.0": {}, "lark@1.0.0": {}}, "workspace": {"dependencies": ["npm:lark@1"]}}"#;
    check("deno.lock", text, "lark: direct, owl: @wood/web");
}

#[test]
fn python() {
    let table = "[[package]]\nname = 'NAME'\nversion = '1'\n";
    let app = "[[package]]\nname = 'app'\nsource = {virtual = '.'}\ndependencies = [{name = 'web'}]\n\
               dev-dependencies = {lint = [{name = 'checker', version = '1'}]}";
    check("uv.lock", &(each(&format!("{table}dependencies = [LIST]\n"), "{name = 'NAME'},") + app), FULL);

    add_file("pyproject.toml", "[project]\ndependencies = ['Web[fast]>=1']\n[dependency-groups]\ntest = ['checker']");
    check("pdm.lock", &each(&format!("{table}dependencies = [LIST]\n"), "'NAME>=1',"), FULL);
    let standard = each(&format!("{table}dependencies = [LIST]\n").replace("package", "packages"), "{name = 'NAME'},");
    check("pylock.toml", &format!("lock-version = '1.0'\n{standard}"), FULL);

    add_file("pyproject.toml", "[tool.poetry]\ndependencies = {web = '1'}\ngroup.dev.dependencies = {checker = '1'}");
    check("poetry.lock", &each(&format!("{table}dependencies = {{LIST}}\n"), "NAME = '1',"), FULL);

    let compiled = "checker==1\n    # via app (pyproject.toml)\nlark==1  # via checker\nowl==1 \\\n    --hash=sha256:0\n    # via\n    \
                    #   -c constraints.txt\n    #   checker\n    #   parser\nparser==1\n    # via web\nweb==1\n    # via -r base.in\n";
    check("requirements.txt", compiled, PLAIN);
    check("requirements-dev.txt", "owl==1", "owl:  dev");
}

#[test]
fn cargo() {
    let crates = each(
        "[[package]]\nname = 'NAME'\nversion = '1.0.0'\nsource = 'registry+a'\ndependencies = [LIST]\n",
        "'NAME',",
    );
    let text =
        crates + "[[package]]\nname = 'app'\nversion = '1.0.0'\ndependencies = ['checker', 'web 1.0.0 (registry+a)']";
    check("Cargo.lock", &text, PLAIN);
    let manifest = "package.name = 'app'\ndependencies.web = '1'\n[target.unix.dev-dependencies]\nweb = '1'\nc.package = 'checker'";
    add_file("crates/app/Cargo.toml", manifest);
    check("Cargo.lock", &text, FULL);
}

#[test]
fn bundler_composer_and_nuget() {
    let gems = each("    NAME (1.0)\nLIST", "      NAME (>= 1)\n");
    check("Gemfile.lock", &format!("GEM\n  specs:\n{gems}DEPENDENCIES\n  checker!\n  web (~> 1)\n"), PLAIN);

    add_file("composer.json", r#"{"require": {"php": "8", "Web": "1"}}"#);
    let tables = r#"{"packages": [{"name": "web", "require": {"owl": "1"}}, {"name": "owl"}], "packages-dev": [{"name": "lark"}]}"#;
    check("composer.lock", tables, "lark:  dev, owl: web, web: direct");

    let entries = r#""Web": {"type": "Direct", "dependencies": {"owl": "1"}}, "Owl": {"type": "Transitive"}"#;
    check(
        "packages.lock.json",
        &format!(r#"{{"dependencies": {{"net8.0": {{{entries}}}}}}}"#),
        "Owl: Web, Web: direct",
    );
}

#[test]
fn some_files_state_it_with_no_graph() {
    check(
        "go.mod",
        "require a.test/web v1.0.0\nrequire a.test/owl v1.0.0 // indirect",
        "a.test/owl: , a.test/web: direct",
    );
    check("gradle.lockfile", "a:owl:1=compile,testCompile\na:lark:1=testCompile", "a:lark:  dev, a:owl: ");
    let dependency = "<dependency><groupId>a</groupId><artifactId>lark</artifactId><scope>test</scope></dependency>";
    check("pom.xml", &format!("<project><dependencies>{dependency}</dependencies></project>"), "a:lark: direct dev");
}

#[test]
fn bills_of_materials() {
    let components = each(r#"{"bom-ref": "NAME", "name": "NAME", "purl": "pkg:npm/NAME@1.0.0"},"#, "");
    let edges = each(r#"{"ref": "NAME", "dependsOn": [LIST]},"#, r#""NAME","#)
        + r#", {"ref": "app", "dependsOn": ["checker", "web"]}"#;
    let head = r#""bomFormat": "CycloneDX", "metadata": {"component": {"bom-ref": "app"}}"#;
    check("bom.json", &format!(r#"{{{head}, "components": [{components}], "dependencies": [{edges}]}}"#), PLAIN);
    let packages = each("PackageName: NAME\nSPDXID: NAME\nExternalRef: P purl pkg:npm/NAME@1.0.0\n", "");
    let edges = ["doc DESCRIBES app", "app DEPENDS_ON web", "checker DEV_DEPENDENCY_OF app", "web DEPENDS_ON parser"]
        .into_iter()
        .chain(["owl DEPENDENCY_OF parser", "checker DEPENDS_ON owl", "checker DEPENDS_ON lark"]);
    let edges = String::from_iter(edges.map(|edge| ["Relationship: ", edge, "\n"].concat()));
    check("a.spdx", &format!("SPDXVersion: SPDX-2.3\n{packages}{edges}"), FULL);
}

#[test]
fn a_long_chain_or_a_cycle_ends() {
    let link = |at: usize| format!("    p{at} (1)\n      p{}\n", (at + 1) % 40);
    let text = format!("GEM\n  specs:\n{}DEPENDENCIES\n  p0\n", String::from_iter((0..40).map(link)));
    let lock = parse("Gemfile.lock", &text).unwrap();
    let chain = lock.graph.routes().role(&lock.packages[39]).chain;
    assert_eq!((chain.len(), &*chain[0], &*chain[12]), (13, "…", "p38"));
}
