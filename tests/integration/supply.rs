//! What to do about a dependency, whether it matters, and the bill of materials.

use serde_json::{Value, json};

use crate::dependencies::today;
use crate::git::{commit, repository};
use crate::support::{Project, Run, token};

const NPM_LOCK: &str = r#"{"lockfileVersion": 3, "packages": {
"": {"dependencies": {"web": "1"}, "devDependencies": {"checker": "1"}},
"node_modules/web": {"version": "1.0.0"},
"node_modules/checker": {"version": "1.0.0", "dev": true, "dependencies": {"owl": "1"}},
"node_modules/owl": {"version": "1.0.0", "dev": true}}}"#;

fn publish(project: &Project, id: &str, [ecosystem, name, fixed]: [&str; 3], named: Value) {
    let ranges = json!([{"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": fixed}]}]);
    let affected =
        json!({"package": {"ecosystem": ecosystem, "name": name}, "ranges": ranges, "ecosystem_specific": named});
    let advisory = json!({"id": id, "modified": today(), "summary": "<b>Hoots</b>", "affected": [affected]});
    project.write(format!("../osv/{id}.json"), advisory.to_string());
}

fn scan(project: &Project, args: &[&str]) -> Run {
    project.scan(&[&["--scanners", "deps", "--osv-db", "../osv"], args].concat())
}

fn sbom(project: &Project, args: &[&str]) -> Run {
    project.command().arg("sbom").args(args).output().unwrap().into()
}

#[test]
fn findings_are_grouped_by_the_upgrade_that_ends_them() {
    let project = Project::new();
    publish(project.write("package-lock.json", NPM_LOCK), "A-1", ["npm", "owl", "1.0.1"], json!({}));
    publish(&project, "A-2", ["npm", "owl", "2.4.1"], json!({}));
    for format in ["text", "markdown", "html"] {
        let run = scan(&project, &["--format", format]);
        run.exits(1).prints(&["Raise owl from 1.0.0 to 2.4.1 to fix these 2", "through checker, for development only"]);
        assert_eq!(run.stdout.contains("<b>Hoots"), format == "text");
    }
    let report = scan(&project, &["--format", "json"]).json();
    let dependency = &report["findings"][0]["dependency"];
    let fields = ["fixed", "upgrade", "direct", "development", "chain", "reach"].map(|field| dependency[field].clone());
    assert_eq!(json!(fields), json!(["1.0.1", "2.4.1", false, true, ["checker"], "unknown"]));
}

#[test]
fn a_lock_file_as_windows_saves_it_gives_the_same_findings() {
    let files = [
        ("bun.lock", "{\"lockfileVersion\": 1,\n\"packages\": {\n\"owl\": [\"owl@1.0.0\", \"\", {}],\n}}\n"),
        ("deno.lock", "{\"version\": \"5\",\n\"npm\": {\n\"owl@1.0.0\": {}}}\n"),
        ("pdm.lock", "[[package]]\nname = 'owl'\nversion = '1'\n"),
        ("pylock.toml", "lock-version = '1.0'\n[[packages]]\nname = 'owl'\nversion = '1'\n"),
        ("packages.lock.json", "{\"dependencies\": {\"net8.0\": {\n\"Owl\": {\n\"resolved\": \"1.0\"}}}}\n"),
        (
            "Shop.csproj",
            "<?xml version='1.0' encoding='utf-16'?>\n<Project>\n<PackageReference Include='Owl'\nVersion='1' /></Project>",
        ),
        ("libs.versions.toml", "[libraries]\nowl = 'wood:owl:1'\n"),
        (
            "image.spdx",
            "SPDXVersion: SPDX-2.3\nPackageName: owl\nExternalRef: PACKAGE-MANAGER purl pkg:npm/owl@1.0.0\n",
        ),
    ];
    let fingerprints = |save: fn(String) -> Vec<u8>| {
        let project = Project::new();
        for (ecosystem, name) in [("npm", "owl"), ("PyPI", "owl"), ("NuGet", "owl"), ("Maven", "wood:owl")] {
            publish(&project, ecosystem, [ecosystem, name, "2"], json!({}));
        }
        for (path, text) in files {
            project.write(path, save(text.to_owned()));
        }
        scan(&project, &["--format", "json"]).exits(1).each("findings", "fingerprint")
    };
    fn windows(text: &str) -> String {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    }
    let clean = fingerprints(String::into_bytes);
    assert_eq!(clean.len(), files.len());
    assert_eq!(fingerprints(|text| windows(&text).into_bytes()), clean);
    assert_eq!(fingerprints(|text| windows(&text).encode_utf16().flat_map(u16::to_le_bytes).collect()), clean);
}

#[test]
fn an_unreached_flaw_passes_until_a_change_calls_it() {
    let (project, code) = (repository(), |call| format!("package main\nimport \"a.test/owl\"\nvar _ = owl.{call}()\n"));
    publish(
        &project,
        "GO-1",
        ["Go", "a.test/owl", "2"],
        json!({"imports": [{"path": "a.test/owl", "symbols": ["Parse"]}]}),
    );
    project.write("go.mod", "module a.test/app\nrequire a.test/owl v1.0.0\n").write("main.go", code("Render"));
    commit(&project, &[]);
    scan(&project, &[]).exits(0).prints(&["medium[GO-1]", "is not reached"]);
    project.write("cmd/tool.go", code("Render")).write("notes.md", "Owls");
    scan(&project, &["--exclude", "notes.md"]).exits(0).prints(&["is not reached"]);
    for partial in [["go.mod", "main.go"], ["--exclude", "cmd"]] {
        scan(&project, &partial).exits(1).prints(&["high[GO-1]"]);
        scan(&project, &[&partial[..], &["--format", "json"]].concat()).exits(1).prints(&["the scan leaves out files"]);
    }
    project
        .command()
        .args(["baseline", "create", "--scanners", "deps", "--osv-db", "../osv", "-o", "../known.json"])
        .output()
        .unwrap();
    project.write("main.go", code("Parse"));
    for narrowed in [["--diff", "HEAD"], ["--baseline", "../known.json"]] {
        scan(&project, &narrowed).exits(1).prints(&["high[GO-1]", "owl.Parse at main.go:3"]);
    }
}

#[test]
fn a_change_to_a_parent_pom_answers_for_its_modules() {
    let (project, name) = (repository(), "<groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>");
    publish(&project, "M-1", ["Maven", "wood:owl", "2"], json!({}));
    let parent = |version| format!("<project>{name}<properties><owl>{version}</owl></properties></project>");
    let dependency =
        "<dependency><groupId>wood</groupId><artifactId>owl</artifactId><version>${owl}</version></dependency>";
    let module = format!(
        "<project><parent>{name}</parent><name>Caf\u{e9} &copy;</name><dependencies>{dependency}</dependencies></project>"
    );
    project.write("pom.xml", parent(2)).write("web/pom.xml", Vec::from_iter(module.chars().map(|latin| latin as u8)));
    commit(&project, &[]);
    project.write("pom.xml", parent(1)).run("git", &["add", "."]);
    for narrowed in [&["--staged"][..], &["--diff", "HEAD"]] {
        scan(&project, narrowed).exits(1).prints(&["web/pom.xml:1", "Its version is set in pom.xml"]);
    }
}

#[test]
fn a_bill_has_the_graph_and_the_inventory_and_can_be_scanned() {
    let project = Project::new();
    let server =
        json!({"mcpServers": {"files": {"command": "npx", "args": ["files@1.0.0"], "env": {"KEY": token(1)}}}});
    project.write("package-lock.json", NPM_LOCK).write(".mcp.json", server.to_string());
    project.write("skills/greet/SKILL.md", format!("---\nname: greet\ndescription: Greets with {}.\n---\n", token(2)));
    project.write("ask.py", "import openai\nopenai.OpenAI().responses.create(model='gpt-4o', input='Hello')\n");
    let run = sbom(&project, &[]);
    let ids = "pkg:npm/checker@1.0.0 pkg:npm/owl@1.0.0 pkg:npm/web@1.0.0 model:gpt-4o server:files skill:greet";
    assert_eq!(run.exits(0).each("components", "bom-ref").join(" "), ids);
    assert_eq!(
        run.json()["dependencies"][1],
        json!({"ref": "pkg:npm/checker@1.0.0", "dependsOn": ["pkg:npm/owl@1.0.0"]})
    );
    assert_eq!(
        [&run.json()["components"][1]["scope"], &run.json()["components"][2]["scope"]],
        ["excluded", "required"]
    );
    assert!(!run.stdout.contains(&token(1)) && !run.stdout.contains(&token(2)));

    sbom(&project, &["-o", "shop.cdx.json"]).exits(0);
    assert_eq!(std::fs::read_to_string(project.path("shop.cdx.json")).unwrap(), run.stdout);
    assert_eq!(sbom(&project, &[]).stdout, run.stdout);
    publish(&project, "A-1", ["npm", "owl", "2"], json!({}));
    scan(&project, &["shop.cdx.json"]).exits(1).prints(&["Raise owl", "through checker, for development only"]);
}

#[test]
fn a_bill_that_lacks_a_broken_file_says_so() {
    let project = Project::new();
    let run = sbom(project.write("package-lock.json", NPM_LOCK).write("uv.lock", "[[package"), &[]);
    assert_eq!(run.exits(3).each("compositions", "aggregate"), ["incomplete"]);
    assert!(run.stderr.contains("uv.lock: line 1") && run.each("components", "name").len() == 3, "{}", run.stderr);
}
