//! A git repository by its URL, served by the real git.

use super::server::{Host, Reply, upload_pack};
use super::{scan, vet};
use crate::git::{commit, git, places, repository};
use crate::support::{Project, leak};

#[test]
fn the_default_branch_is_scanned_or_what_follows_the_hash_sign() {
    let origin = repository();
    let first = commit(&origin, &[("old.py", &leak(1))]);
    git(&origin, "tag --annotate --message one v1");
    git(&origin, "branch feature/x");
    git(&origin, "rm old.py");
    // The two are so alike that git sends one as a delta.
    let padding = "# Nothing to see on this line.\n".repeat(50);
    let head = commit(&origin, &[("src/a.py", &(leak(2) + &padding)), ("src/b.py", &(leak(3) + &padding))]);
    let host = Host::of_repository(&origin);
    for (rest, id, expected) in [
        ("/shop.git", &head, &["src/a.py:1", "src/b.py:1"][..]),
        ("/shop/", &head, &["src/a.py:1", "src/b.py:1"]),
        ("/shop#v1", &first, &["old.py:1"]),
        ("/shop#feature/x", &first, &["old.py:1"]),
        (&format!("/shop#{first}"), &first, &["old.py:1"]),
    ] {
        let run = vet(&host, rest);
        assert_eq!(places(run.exits(1)), expected, "{rest}");
        assert_eq!((&run.json()["commit"], &run.json()["complete"]), (&id.as_str().into(), &true.into()));
    }
    vet(&host, "/shop#v2").is_refused_with(&["no branch or tag `v2`"]);
    vet(&host, &format!("/shop#{}", "1".repeat(40))).is_refused_with(&["will not send commit"]);
    vet(&host, "/shop --max-download-size 100B").is_refused_with(&["--max-download-size"]);
    let empty = repository();
    vet(&Host::of_repository(&empty), "/shop").is_refused_with(&["no default branch"]);
}

#[test]
fn history_is_not_downloaded_and_sha256_is_understood() {
    let origin = Project::new();
    git(&origin, "init --object-format sha256");
    let mut random = fastrand::Rng::with_seed(1);
    commit(
        &origin,
        &[("big.txt", &std::iter::repeat_with(|| random.alphanumeric()).take(100_000).collect::<String>())],
    );
    git(&origin, "rm big.txt");
    commit(&origin, &[("app.py", &leak(1))]);
    assert_eq!(places(vet(&Host::of_repository(&origin), "/shop --max-download-size 10KiB").exits(1)), ["app.py:1"]);
}

#[cfg(unix)]
#[test]
fn nothing_in_it_is_obeyed_or_followed() {
    let (origin, other) = (repository(), Host::answering(|_| Reply::Status(404)));
    let modules = format!("[submodule \"lib\"]\npath = lib\nurl = {}/lib.git\n", other.url);
    origin.write("../outside.py", leak(2));
    std::os::unix::fs::symlink("app.py", origin.path("same.py")).unwrap();
    std::os::unix::fs::symlink(origin.path("../outside.py"), origin.path("absolute.py")).unwrap();
    // This one stands in the folder in which the scan is started.
    std::os::unix::fs::symlink("local.py", origin.path("relative.py")).unwrap();
    let settings = [
        (".gitattributes", "app.py export-ignore"),
        (".agentsecignore", "app.py"),
        ("agentsec.toml", "exclude = ['app.py']"),
        (".gitmodules", &modules),
    ];
    let first = commit(&origin, &[&settings[..], &[("app.py", &leak(1))]].concat());
    git(&origin, &format!("update-index --add --cacheinfo 160000,{first},lib"));
    git(&origin, "commit --message submodule");

    let host = Host::of_repository(&origin);
    let run = scan(&[&host, &other], &format!("--untrusted {}/shop", host.url));
    assert_eq!(places(run.exits(1)), ["app.py:1"]);
    assert_eq!(run.each("gaps", "path"), ["absolute.py", "lib", "relative.py"]);
    assert_eq!((&run.json()["complete"], other.requests().len()), (&false.into(), 0));
}

#[test]
fn a_repository_that_has_moved_is_fetched_from_its_new_address_with_its_login() {
    let origin = repository();
    commit(&origin, &[("app.py", &leak(1))]);
    let folder = origin.path("");
    let host = Host::answering(move |request| match request.target.strip_prefix("/old") {
        _ if request.authorization.is_none() => Reply::Status(401),
        Some(rest) => Reply::Redirect(format!("/shop{rest}")),
        None => upload_pack(&folder, request),
    });
    vet(&host, "/old.git").is_refused_with(&["401", "USER:TOKEN"]);
    let run = scan(&[&host], &format!("--untrusted {}/old.git", host.url.replace("://", "://hush@")));
    assert!(!run.exits(1).stdout.contains("hush"));
    assert_eq!(host.requests().last().unwrap().target, "/shop.git/git-upload-pack");
}

#[test]
fn a_damaged_answer_is_never_scanned() {
    let origin = repository();
    commit(&origin, &[("app.py", "pass\n")]);
    let damages: [fn(&mut Vec<u8>); 3] =
        [|body| body.truncate(body.len() - 30), |body| *body.iter_mut().nth_back(40).unwrap() ^= 1, Vec::clear];
    for damage in damages {
        let folder = origin.path("");
        let host = Host::answering(move |request| match upload_pack(&folder, request) {
            Reply::Content(kind, mut body) if kind.ends_with("result") => {
                damage(&mut body);
                Reply::Content(kind, body)
            }
            other => other,
        });
        vet(&host, "/shop").is_refused_with(&["damaged or cut short"]);
    }
}

#[test]
fn a_few_trees_that_spell_a_billion_paths_meet_the_limit_on_entries() {
    let origin = repository();
    let mut tree = git(&origin, "write-tree");
    for _ in 0..30 {
        let id = gix::ObjectId::from_hex(tree.as_bytes()).unwrap();
        origin.write("../tree", [b"40000 a\0", id.as_bytes(), b"40000 b\0", id.as_bytes()].concat());
        tree = git(&origin, "hash-object -w -t tree ../tree");
    }
    let head = git(&origin, &format!("commit-tree -m many {tree}"));
    git(&origin, &format!("update-ref HEAD {head}"));
    vet(&Host::of_repository(&origin), "/shop").is_refused_with(&["200000 entries"]);
}
