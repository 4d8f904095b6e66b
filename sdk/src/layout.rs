//! Tells tests and examples from live code, by the layout that each ecosystem gives a project.
//!
//! A wrong "test" hides a finding, and a wrong "live" only lists one more. So a doubtful path is live.

/// No live code has a folder of one of these names.
const TEST_ONLY: &[&str] = &["__fixtures__", "__mocks__", "__tests__", "testdata"];
/// These are also words of an application's own, so they count only at the top of a project.
const TOP_ONLY: &[&str] = &["example", "playground", "sample", "samples"];
/// These count anywhere outside the application's own tree.
const OUTSIDE_SOURCE: &[&str] = &["e2e", "examples", "fixtures", "spec", "specs"];
/// Below one of these, a folder is a package or a route of the application.
const SOURCE_ROOTS: &[&str] =
    &["api", "app", "cmd", "controllers", "internal", "lib", "pages", "pkg", "routes", "server", "src"];
/// A server runs or serves what is below one of these, under any name.
const WEB_ROOTS: &[&str] = &["cgi-bin", "htdocs", "public", "public_html", "www", "wwwroot"];
/// Each folder in one of these is a project of its own.
const WORKSPACES: &[&str] = &["apps", "crates", "libs", "modules", "packages", "plugins", "services"];
/// A tool loads what is below one of these by its place, under any name.
#[rustfmt::skip]
const LOADED: &[&str] = &[
    ".agents", ".buildkite", ".circleci", ".claude", ".codex", ".cursor", ".devcontainer", ".forgejo", ".gemini",
    ".gitea", ".github", ".gitlab", ".husky", ".vscode", ".woodpecker",
];
/// The same, for Markdown.
const PROMPTS: &[&str] = &["agents", "commands", "prompts", "skills"];

#[derive(Clone, Copy, PartialEq)]
enum Ecosystem {
    /// Folders are packages, and a build file says which trees are tests.
    Jvm,
    Go,
    Python,
    JavaScript,
    Ruby,
    /// Every file in reach is compiled, applied or served, whatever its name.
    Nameless,
    Markdown,
    Other,
}

pub fn is_test_or_example(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let mut folders: Vec<_> = path.split('/').collect();
    let name = folders.pop().unwrap_or_default();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let ecosystem = Ecosystem::of(extension);
    // A skill's folder is its name.
    if name == "skill.md" {
        folders.pop();
    }
    for (depth, &folder) in folders.iter().enumerate() {
        let above = &folders[..depth];
        if ecosystem.is_live_below(above, folder) {
            return false;
        }
        if ecosystem.is_test_folder(above, folder, stem) {
            return true;
        }
    }
    ecosystem.is_test_name(&folders, stem)
}

impl Ecosystem {
    fn of(extension: &str) -> Self {
        match extension {
            "java" | "kt" | "scala" | "groovy" => Self::Jvm,
            "go" => Self::Go,
            "py" | "pyi" | "ipynb" => Self::Python,
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" | "vue" | "svelte" => Self::JavaScript,
            "rb" => Self::Ruby,
            "php" | "phtml" | "inc" | "cs" | "jsp" | "tf" | "tofu" => Self::Nameless,
            "md" | "mdc" => Self::Markdown,
            _ => Self::Other,
        }
    }

    fn is_live_below(self, above: &[&str], folder: &str) -> bool {
        LOADED.contains(&folder)
            || WEB_ROOTS.contains(&folder)
            || (folder == "main" && above.last() == Some(&"src") && self != Self::JavaScript)
            || (folder == "skills" && !is_in_source(above))
            || (self == Self::Markdown && PROMPTS.contains(&folder))
    }

    fn is_test_folder(self, above: &[&str], folder: &str, stem: &str) -> bool {
        let is_source_set = above.last() == Some(&"src");
        match (self, folder) {
            (Self::Jvm, _) if is_source_set => folder == "it" || folder.starts_with("test") || folder.ends_with("test"),
            (Self::Jvm, _) if is_in_package(above) => false,
            _ if TEST_ONLY.contains(&folder) => true,
            (Self::JavaScript, _) if is_route(above, stem) => false,
            (Self::Go | Self::Nameless, "test" | "tests") => is_source_set || !is_in_source(above),
            (_, "test" | "tests") => true,
            (Self::Python, "spec" | "specs" | "fixtures") => is_project_top(above),
            _ if OUTSIDE_SOURCE.contains(&folder) => !is_in_source(above),
            _ => TOP_ONLY.contains(&folder) && is_project_top(above),
        }
    }

    fn is_test_name(self, folders: &[&str], stem: &str) -> bool {
        let ends = |endings: &str| endings.split(' ').any(|ending| stem.ends_with(ending));
        let is_bare = matches!(stem, "test" | "tests");
        let is_marked = stem.starts_with("test_") || ends("_test .test");
        match self {
            Self::Jvm | Self::Nameless | Self::Markdown => false,
            Self::Go => ends("_test"),
            // pytest does not collect `test.py`, which is as likely a module of routes.
            Self::Python => is_marked || matches!(stem, "tests" | "conftest") || (is_bare && !is_in_source(folders)),
            Self::JavaScript => {
                ends(".test .spec")
                    || (!is_route(folders, stem) && (ends("_test _spec") || (is_bare && !is_in_source(folders))))
            }
            Self::Ruby => (is_bare || is_marked || ends("_spec")) && !is_in_source(folders),
            Self::Other => is_bare || is_marked,
        }
    }
}

fn is_in_source(above: &[&str]) -> bool {
    // In `packages/server/tests`, `server` is the name of a project.
    let is_project = |depth: usize| depth > 0 && WORKSPACES.contains(&above[depth - 1]);
    (0..above.len()).any(|depth| SOURCE_ROOTS.contains(&above[depth]) && !is_project(depth))
}

fn is_project_top(above: &[&str]) -> bool {
    match above {
        [] | ["doc" | "docs", ..] => true,
        [.., workspace, _] => WORKSPACES.contains(workspace) && !is_in_source(above),
        _ => false,
    }
}

/// Whether a folder is part of a name such as `com.example.shop`.
fn is_in_package(above: &[&str]) -> bool {
    above.iter().any(|folder| ["src", "java", "kotlin", "com", "org", "net", "io", "dev", "edu"].contains(folder))
}

/// Frameworks such as Next.js, Nuxt, Remix and SvelteKit turn these paths into URLs.
fn is_route(above: &[&str], stem: &str) -> bool {
    let is_page = ["route", "page", "layout"].contains(&stem) && above.contains(&"app");
    is_page || above.iter().any(|folder| ["pages", "routes"].contains(folder)) || above.ends_with(&["api"])
}

#[cfg(test)]
mod tests {
    use super::is_test_or_example;

    fn check(expected: bool, paths: &str) {
        let wrong: Vec<_> = paths.split_whitespace().filter(|path| is_test_or_example(path) != expected).collect();
        assert_eq!(wrong, [""; 0]);
    }

    #[test]
    fn tests_and_examples_are_where_their_ecosystem_keeps_them() {
        check(
            true,
            "tests/a.py app/test_views.py app/tests.py shop/tests/views.py conftest.py test.py docs/guide/example/a.py
             pkg/db_test.go pkg/db/testdata/a.go test/e2e/a.go examples/a/main.go
             src/db.spec.ts src/routes/a.test.ts src/routes/__tests__/a.ts packages/server/e2e/a.ts test.js
             Examples/a.js packages/ui/playground/a.ts playground/a/public/a.js
             src/test/java/com/example/A.java api/src/integrationTest/java/A.java src/test/resources/a.properties
             samples/shop/src/main/java/A.java test/com/acme/A.java
             spec/models/a_spec.rb config/environments/test.rb tests/Feature/A.php tests/Api/A.cs src/db/tests.rs
             config/test.json compose.test.yml tests/fixtures/.github/workflows/ci.yml tests/evil/SKILL.md",
        );
    }

    #[test]
    fn live_code_may_have_any_name() {
        check(
            false,
            "src/contest.py latest/a.py bin/example lab/samples/views.py shop/spec/load.py app/api/test.py
             src/main/java/com/example/A.java web/src/main/java/org/acme/test/A.java src/com/example/A.java
             com/example/A.java src/main/kotlin/samples/A.kt src/main/resources/test/a.properties src/main/java/Test.java
             internal/spec/a.go pkg/sample/a.go internal/test/a.go cmd/test.go test_mode.go
             pages/api/test.ts app/api/tests/route.ts src/app/examples/page.tsx src/routes/test/+server.ts
             server/api/test.ts routes/test.js src/controllers/test.js src/sample/a.service.ts src/test_runner.js
             app/controllers/test_results_controller.rb app/models/product_spec.rb app/models/samples/a.rb
             test.php public/test/a.php app/Http/Controllers/Test/A.php infra/test.tf k8s/pod_spec.yaml
             .github/workflows/test.yml .github/workflows/e2e_test.yaml .github/actions/test/action.yml
             .gitlab/ci/test.yml .claude/skills/test/run.py .claude/commands/test.md plugin/commands/test/run.md
             skills/examples/scripts/a.py test/SKILL.md",
        );
    }
}
