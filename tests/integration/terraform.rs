//! A Terraform module's files are judged together, through the cache and in a scan of a change.

use crate::git::{commit, git, places, repository};

const GROUP: &str =
    "resource \"aws_security_group\" \"a\" {\n  ingress = [{ to_port = 22, cidr_blocks = local.from }]\n}\n";

#[test]
fn an_edit_of_a_local_changes_the_finding_in_another_file() {
    let (project, locals) = (repository(), |range| format!("locals {{\n  from = [\"{range}\"]\n}}\n"));
    let scan = |args: &[&str]| project.scan(&[&["--format", "json", "--scanners", "rules"], args].concat());
    commit(&project, &[("main.tf", GROUP), ("locals.tf", &locals("10.0.0.0/8"))]);
    scan(&[]).exits(0);

    git(project.write("locals.tf", locals("0.0.0.0/0")), "add locals.tf");
    for args in [&[][..], &["--diff", "main"], &["--staged"], &["--files", "locals.tf"]] {
        assert_eq!(places(scan(args).exits(1)), ["main.tf:2"], "{args:?}");
    }
}
