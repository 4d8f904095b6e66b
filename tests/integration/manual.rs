//! `agentsec completions` and `agentsec man`.

use crate::support::{Project, Run};

fn agentsec(args: &[&str]) -> Run {
    Project::new().command().args(args).output().unwrap().into()
}

#[test]
fn each_shell_gets_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        agentsec(&["completions", shell]).exits(0).prints(&["threat-model", "fail-on"]);
    }
    agentsec(&["completions", "cmd"]).is_refused_with(&["cmd", "powershell"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_values() {
    let project = Project::new();
    project.write("agentsec.bash", &agentsec(&["completions", "bash"]).exits(0).stdout);
    let script = r#"source agentsec.bash; COMP_WORDS=(agentsec "$@"); COMP_CWORD=$#
        _agentsec agentsec "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[*]}""#;

    for (typed, offered) in [
        ("thr", "threat-model"),
        ("plugin ven", "vendor"),
        ("scan --unt", "--untrusted"),
        ("threat-model --app", "--app-type"),
        ("scan --format gi", "github gitlab"),
    ] {
        let args: Vec<_> = ["-c", script, "bash"].into_iter().chain(typed.split(' ')).collect();
        assert_eq!(project.run("bash", &args), offered, "after `{typed}`");
    }
}

#[test]
fn one_man_page_covers_every_command() {
    let page = agentsec(&["man"]);

    page.exits(0).prints(&[
        concat!("\"agentsec ", env!("CARGO_PKG_VERSION"), "\""),
        "\n.SH \"AGENTSEC SCAN\"\n",
        "\n.SH \"AGENTSEC PLUGIN VENDOR\"\n",
        "\n.SS \"WHERE TO LOOK\"\n",
        r"\-\-fail\-on",
        "the scan is incomplete",
    ]);
    assert_eq!(page.stdout.matches("\n.TH ").count(), 1);
    assert!(!page.stdout.contains(r"\-\-parallel"), "a hidden flag is shown");
}
