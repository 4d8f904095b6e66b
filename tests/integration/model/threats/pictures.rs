//! `--image`: a picture goes to the model once, with a warning, and later steps quote what was read in it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::model::server::error;
use crate::support::token;

/// Nothing decodes a picture, so its start is enough.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n a diagram";

fn reading(facts: &[&str]) -> Answer {
    call("describe_picture", json!({"is_readable": true, "facts": facts}))
}

fn illustrated() -> Project {
    let project = leaky_project();
    project.write("docs/arch.png", PNG);
    project
}

fn quoting(path: &str, quote: &str) -> Answer {
    threat(json!({"title": quote, "citations": [{"path": path, "line": 1, "quote": quote}]}))
}

#[test]
fn a_picture_is_sent_once_and_its_words_are_masked_and_quoted() {
    let project = illustrated();
    project.write("design.md", "Anyone may ask for an invoice.");
    let facts = ["The customer calls the API <b>directly</b>.", &format!("A note says {}", token(4))];
    let cited =
        [("docs/arch.png", "There is a firewall"), ("docs/arch.png", "calls the API"), ("design.md", "Anyone may")];
    let steps = [reading(&facts), plan(json!({}))].into_iter().chain(cited.map(|(path, quote)| quoting(path, quote)));
    let server = Server::in_order(Vec::from_iter(steps.chain([finish(), finish(), finish(), summary()])));
    let run = model(&server, &project, "--image docs/arch.png --description design.md --log-dir ../log");

    assert_has(
        &run.exits(0).stderr,
        "docs/arch.png will be sent to openai-compatible/main. A picture cannot be masked",
    );
    assert_eq!(each(&threats(&run), "title"), ["calls the API", "Anyone may"]);
    assert_eq!(run.json()["coverage"]["files"], 0);
    let data = BASE64_STANDARD.encode(PNG);
    let bodies: Vec<_> = server.requests().iter().map(|it| it.body.to_string()).collect();
    assert!(bodies[0].contains(&data) && bodies[1].contains("1| The customer calls"));
    let logs = std::fs::read_dir(project.path("../log")).unwrap();
    let logs: String = logs.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert_has(&logs, r#""path":"docs/arch.png""#);
    for text in bodies[1..].iter().chain([&logs, &run.stdout]) {
        assert!(!text.contains(&data) && !text.contains(&token(4)), "{text}");
    }
    project.write("../it.json", &run.stdout);
    for format in ["markdown", "html"] {
        let page =
            Run::from(project.command().args(["report", "render", "../it.json", "--format", format]).output().unwrap());
        page.prints(&["what the model read in", "no code was read", "A note says"]);
        assert!(format != "html" || !page.stdout.contains("<b>"));
    }
}

#[test]
fn code_is_read_beside_a_picture_if_it_is_named() {
    let first = vec![quoting("docs/arch.png", "calls the API"), threat(json!({}))];
    let server = script(vec![reading(&["It calls the API."]), plan(json!({}))], first, Vec::new());
    let run = model(&server, &illustrated(), ". --image docs/arch.png");
    let paths = [0, 1].map(|index| each(&threats(run.exits(0))[index]["citations"], "path").concat());
    assert_eq!(paths, ["docs/arch.png", "app.py"]);
}

#[test]
fn each_format_carries_a_picture_in_its_own_way() {
    let project = Project::new();
    let pictures: [(&[u8], _); 3] =
        [(PNG, "image/png"), (b"\xff\xd8\xff\xe0", "image/jpeg"), (b"RIFF0000WEBP", "image/webp")];
    let providers = ["openai-compatible", "openai", "azure", "anthropic", "gemini", "ollama"];
    for (provider, (bytes, kind)) in providers.into_iter().zip(pictures.into_iter().cycle()) {
        let data = BASE64_STANDARD.encode(bytes);
        let url = format!("data:{kind};base64,{data}");
        let (place, expected) = match provider {
            "openai-compatible" => ("/messages/1/content/0", json!({"type": "image_url", "image_url": {"url": url}})),
            "openai" | "azure" => {
                ("/input/0/content/0", json!({"type": "input_image", "image_url": url, "detail": "high"}))
            }
            "anthropic" => {
                let source = json!({"type": "base64", "media_type": kind, "data": data});
                ("/messages/0/content/0", json!({"type": "image", "source": source}))
            }
            "gemini" => ("/contents/0/parts/0", json!({"inlineData": {"mimeType": kind, "data": data}})),
            _ => ("/messages/1/images", json!([data])),
        };
        let server = Server::in_order([error(400, "", "this model does not support image input")]);
        let mut command = project.write("arch", bytes).command();
        command.args(["threat-model", "--image", "arch", "--format", "json", "--scanners", "secrets"]);
        let run =
            Run::from(command.args(["-m", &format!("{provider}/m"), "--base-url", &server.url()]).output().unwrap());
        assert_incomplete(run.exits(3), "does not support image input");
        assert_incomplete(&run, "name a model that takes pictures");
        let requests = server.requests();
        assert_eq!((requests[0].body.pointer(place), requests.len()), (Some(&expected), 1), "{provider}");
        assert_has(&requests[0].body.to_string(), "Describe the picture");
    }
}

#[test]
fn a_picture_that_the_model_does_not_see_or_the_budget_does_not_cover_ends_the_run() {
    for (args, reason, requests) in [("", "sees no diagram", 1), ("--max-tokens 3000", "--max-tokens", 0)] {
        let server = Server::in_order([call("describe_picture", json!({"is_readable": false, "facts": []}))]);
        assert_incomplete(model(&server, &illustrated(), &format!("--image docs/arch.png {args}")).exits(3), reason);
        assert_eq!(server.requests().len(), requests);
    }
}

#[test]
fn a_picture_is_sent_again_only_if_it_has_changed() {
    let server =
        Server::answering(
            |it| if it.offers("describe_picture") { reading(&["An API."]) } else { error(400, "", "No.") },
        );
    let project = illustrated();
    let mut sent = Vec::new();
    for ending in ["a", "a", "b"] {
        let mut command = project.write("arch.png", [PNG, ending.as_bytes()].concat()).command();
        command.args(["threat-model", "-m", "openai-compatible/m", "--base-url", &server.url(), "--image", "arch.png"]);
        Run::from(command.args(["--scanners", "secrets", "--cache-dir", "../cache"]).output().unwrap()).exits(3);
        sent.push(server.requests().iter().filter(|it| it.offers("describe_picture")).count());
    }
    assert_eq!(sent, [1, 1, 2]);
}

#[test]
fn a_picture_that_cannot_be_used_is_refused() {
    let (project, server) = (illustrated(), Server::in_order([]));
    project.write("text.png", "<svg/>").write("empty.png", "").write("big.png", [PNG, &vec![0; 4 << 20]].concat());
    for (args, reason) in [
        ("text.png", "not a PNG, JPEG or WebP"),
        ("empty.png", "not a PNG, JPEG or WebP"),
        ("big.png", "over 3.75 MiB"),
        ("absent.png", "check the path"),
        (&["docs/arch.png"; 5].join(" --image "), "over 4 pictures"),
    ] {
        model(&server, &project, &format!("--image {args}")).is_refused_with(&[reason]);
    }
    assert!(server.requests().is_empty());
}
