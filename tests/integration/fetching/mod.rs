//! Targets that are named by a URL: what is fetched, within which limits, and where a credential may go.

mod repositories;
pub mod server;

use std::fs;

use self::server::{Host, Reply, trust};
use crate::git::places;
use crate::support::{Project, Run, leak};
use crate::vetting::pack::{deflated, zip};

/// A scan by the secrets plugin as JSON. The arguments are split at spaces.
fn scan(hosts: &[&Host], args: &str) -> Run {
    let project = Project::new();
    // The folder in which agentsec is started has no part in it.
    project.write("local.py", leak(9)).write("agentsec.toml", "not valid");
    let ca_file = trust(&project, hosts);
    project
        .scan_secrets(&[&["--ca-file", ca_file.to_str().unwrap()], &args.split(' ').collect::<Vec<_>>()[..]].concat())
}

fn vet(host: &Host, rest: &str) -> Run {
    scan(&[host], &format!("--untrusted {}{rest}", host.url))
}

/// Its configuration and its comment would each hide the finding at `app.py:1`.
fn archive() -> Reply {
    let code = leak(1).replace('\n', "  # agentsec-ignore\n");
    let files = [deflated("app.py", code), deflated("agentsec.toml", "exclude = ['app.py']")];
    Reply::Content("application/octet-stream", zip(files))
}

#[test]
fn an_archive_is_scanned_as_untrusted_whatever_its_address_ends_in() {
    let host =
        Host::answering(|request| if request.target.contains("/info/") { Reply::Status(404) } else { archive() });
    for (path, requests) in [("/a.zip", 1), ("/get?id=1", 2), ("/download", 4)] {
        let run = vet(&host, path);
        assert_eq!(places(run.exits(1)), ["app.py:1"]);
        assert_eq!((&run.json()["untrusted"], &run.json()["complete"]), (&true.into(), &true.into()));
        run.prints(&[&format!("fetched from {}{}\"", host.url, path.replace("?id=1", ""))]);
        assert_eq!(host.requests().len(), requests);
    }
    vet(&host, "/a.zip --exclude app.py").exits(0);
}

#[test]
fn a_baseline_is_made_from_a_url_and_no_file_is_left_behind() {
    let (project, host) = (Project::new(), Host::answering(|_| archive()));
    let (ca_file, temporary) = (trust(&project, &[&host]), project.path("../temporary"));
    fs::create_dir(&temporary).unwrap();
    let run = |args: &str| {
        let mut command = project.command();
        command.args(args.split(' ')).args(["--scanners", "secrets", "--untrusted", &format!("{}/a.zip", host.url)]);
        Run::from(command.env("AGENTSEC_CA_FILE", &ca_file).env("TMPDIR", &temporary).output().unwrap())
    };
    run("scan").exits(1);
    run("baseline create -o ../approved.json").exits(0);
    run("scan --baseline ../approved.json").exits(0);
    assert_eq!([temporary, project.path("")].map(|folder| fs::read_dir(folder).unwrap().count()), [0, 0]);
}

#[test]
fn a_mistake_is_refused_before_any_request_and_without_the_credential() {
    let host = Host::answering(|_| archive());
    let url = host.url.replace("://", "://me:hush@") + "/a.zip?key=hush";
    for (args, words) in [
        (url.clone(), "pass `--untrusted`"),
        (format!("--untrusted --offline {url}"), "`--offline` allows no download"),
        (format!("--untrusted {}", url.replace("https", "http")), "only an https:// URL"),
        (format!("--untrusted {}", url.replace("https", "ssh")), "only an https:// URL"),
        ("--untrusted git@127.0.0.1:hush.git".to_owned(), "only an https:// URL"),
        (format!("--untrusted {}", url.replace("me:hush", "me:hush/")), "percent-encode"),
        (format!("--untrusted {}", url.replace("me:hush", "127.0.0.1:1#hush")), "percent-encode"),
        (format!("--untrusted {url} ."), "one at a time"),
        (format!("--untrusted {url} --git-history"), "`--git-history` needs files"),
        (format!("--untrusted {url} --diff main"), "`--diff` needs files"),
        (format!("--untrusted {url} --files app.py"), "`--files` needs files"),
        (format!("--untrusted {url} --tracking"), "`--tracking` needs files"),
    ] {
        let run = scan(&[&host], &args);
        run.is_refused_with(&[words]);
        assert!(!run.stderr.contains("hush"), "{}", run.stderr);
    }
    let project = Project::new();
    project.write("../home/.config/agentsec/agentsec.toml", "offline = true");
    for (command, words) in [("scan", "`--offline`"), ("inventory", "takes no URL"), ("verify", "takes no URL")] {
        let run = Run::from(project.command().args([command, "--untrusted", &url]).output().unwrap());
        run.is_refused_with(&[words]);
        assert!(!run.stderr.contains("hush"), "{}", run.stderr);
    }
    assert!(host.requests().is_empty());
}

#[test]
fn a_login_goes_only_to_its_own_server_and_is_never_shown() {
    let store =
        Host::answering(|request| if request.target == "/gone?s=hush" { Reply::Status(403) } else { archive() });
    let elsewhere = store.url.clone();
    let host = Host::answering(move |request| match request.target.as_str() {
        "/a.zip?key=hush" => Reply::Redirect("/b.zip".into()),
        "/b.zip" => Reply::Redirect(format!("{elsewhere}/signed?s=hush")),
        _ => Reply::Redirect(format!("{elsewhere}/gone?s=hush")),
    });
    let url = host.url.replace("://", "://me:hush%21@");
    let runs = ["/a.zip?key=hush", "/c.zip"].map(|path| scan(&[&host, &store], &format!("-v --untrusted {url}{path}")));
    runs[0].exits(1);
    runs[1].is_refused_with(&[&format!("cannot fetch {}/c.zip", host.url), "403"]);
    assert!(runs.iter().all(|run| !run.stdout.contains("hush") && !run.stderr.contains("hush")), "{runs:?}");
    let logins = |host: &Host| host.requests().into_iter().map(|it| it.authorization).collect::<Vec<_>>();
    assert_eq!(logins(&host), vec![Some("Basic bWU6aHVzaCE=".to_owned()); 3]);
    assert_eq!(logins(&store), [None, None]);
}

#[test]
fn a_redirect_is_not_followed_to_plain_http_nor_for_ever() {
    let plain = crate::sandbox::listener::Listener::start();
    let to = plain.url.clone();
    let host =
        Host::answering(move |it| Reply::Redirect(if it.target == "/a.zip" { to.clone() } else { "b.zip".into() }));
    vet(&host, "/a.zip").is_refused_with(&["away from HTTPS"]);
    vet(&host, "/b.zip").is_refused_with(&["over 5 times"]);
    assert_eq!((plain.connections(), host.requests().len()), (0, 1 + 6));
}

#[test]
fn a_bad_answer_is_an_error_that_names_its_cause() {
    let host = Host::answering(|request| match request.target.as_str() {
        "/huge.zip" => Reply::Stall("HTTP/1.1 200 OK\r\ncontent-length: 536870913\r\n\r\n"),
        "/endless.zip" => Reply::Endless,
        "/slow.zip" => Reply::Stall("HTTP/1.1 200 OK\r\n\r\nPK"),
        "/cut.zip" => Reply::Raw("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\nPK"),
        "/busy.zip" => Reply::Status(503),
        "/empty.zip" => Reply::Content("application/zip", zip([])),
        target if target.starts_with("/page") => Reply::Content("text/html", b"<p>Sign in".to_vec()),
        _ => Reply::Status(404),
    });
    for (rest, words) in [
        ("/huge.zip", "over 512.0 MiB; raise `--max-download-size`"),
        ("/endless.zip --max-download-size 1MiB", "over 1.0 MiB"),
        ("/slow.zip --download-timeout 1s", "over 1s; raise `--download-timeout`"),
        ("/cut.zip", "broke off"),
        ("/busy.zip", "try again later"),
        ("/empty.zip", "holds no file"),
        ("/page", "neither a git repository nor an archive"),
        ("/page.git", "smart HTTP"),
        ("/absent", "404 Not Found; check the URL"),
    ] {
        vet(&host, rest).is_refused_with(&[words]);
    }
    let stranger = Host::answering(|_| archive());
    scan(&[&host], &format!("--untrusted {}/a.zip", stranger.url)).is_refused_with(&["certificate"]);
    assert!(stranger.requests().is_empty());
}
