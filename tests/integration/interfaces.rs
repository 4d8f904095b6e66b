//! The command, the page and the MCP server give the same report for a folder, wherever they were started.

use serde_json::{Value, json};

use crate::git::{commit, repository};
use crate::leaks::{password, write_project};
use crate::lost_work::FLAW;
use crate::mcp::Client;
use crate::serve::Server;
use crate::support::{Project, Run};
use crate::trusted_config::RULE;

/// Its settings would pass any project that they were applied to.
fn elsewhere() -> Project {
    let project = Project::new();
    project.write("agentsec.toml", "disable_rules = ['python.*']\nfail_on = 'never'\n");
    project
}

fn target(project: Project) -> Project {
    write_project(&project);
    project.write("agentsec.toml", "rules = ['policy']\nexclude = ['app/old.py']\n").write("policy/launch.yaml", RULE);
    project.write("app/old.py", FLAW).write("app/rocket.py", "launch()\n");
    project
}

#[test]
fn a_folder_has_one_report() {
    let (tracked, plain) = (target(repository()), target(Project::new()));
    commit(&tracked, &[]);
    let places = ["app/ping.py:4", "app/rocket.py:1", "db/settings.ini:1"];
    for (project, folder, expected) in
        [(&tracked, "", &places[..]), (&tracked, "app", &places[..2]), (&plain, "", &places)]
    {
        let folder = project.path(folder).canonicalize().unwrap();
        let (named, above) = (folder.to_str().unwrap(), folder.parent().unwrap().to_str().unwrap());
        let inside =
            Run::from(project.command().current_dir(&folder).args(["scan", "--format", "json"]).output().unwrap());
        assert_eq!(crate::git::places(inside.exits(1)), expected);

        let start = elsewhere();
        assert_eq!(start.scan(&[named, "--format", "json"]).json(), inside.json());
        for root in [named, above] {
            let server = Server::start(&start, &[root, "--no-save"]);
            let last: Value = server.events("/api/scan", json!({"folder": named})).last().unwrap();
            assert_eq!(last["report"], inside.json());
        }
        let answer = Client::start(&start, &[named]).call("scan", json!({})).unwrap();
        assert!(answer.starts_with(&format!("Findings: {}.", expected.len())), "{answer}");
        assert!(expected.iter().all(|place| answer.contains(place)) && !answer.contains(&password()), "{answer}");
    }
}

#[test]
fn a_server_below_the_repositorys_top_takes_both_spellings_and_shows_nothing_above_its_root() {
    let project = target(repository());
    commit(&project, &[]);
    let mut client = Client::start(&project, &["app", "--scanners", "rules"]);
    for path in ["ping.py", "app/ping.py", project.path("app/ping.py").to_str().unwrap()] {
        let text = client.call("read_file", json!({"path": path})).unwrap();
        assert!(text.contains("backup ****") && !text.contains(&password()), "{text}");
    }
    assert!(client.call("list_directory", json!({"path": "."})).unwrap().contains("ping.py"));
    for path in ["db/settings.ini", "../db/settings.ini"] {
        client.call("read_file", json!({"path": path})).unwrap_err();
    }
}
