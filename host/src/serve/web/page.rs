//! The page itself. Its style and script are part of it, so that nothing is served without the token.

use askama::Template;
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use clap::ValueEnum;

use super::error::{ApiError, ApiResult};
use crate::config::Format;
use crate::config::serve_args::Served;
use crate::config::threat_args::Picture;
use crate::render::html::Assets;

const STYLE: &str = include_str!("assets/serve.css");
/// Each after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("assets/elements.js"),
    include_str!("assets/server.js"),
    include_str!("assets/names.js"),
    include_str!("assets/progress.js"),
    include_str!("assets/frame.js"),
    include_str!("assets/triage.js"),
    include_str!("assets/views.js"),
    include_str!("assets/runs.js"),
    include_str!("assets/order.js"),
];

#[derive(Template)]
#[template(path = "serve.html")]
struct Page<'a> {
    assets: Assets,
    served: &'a Served,
    downloads: Vec<Download>,
}

#[derive(Template)]
#[template(path = "serve-refusal.html")]
struct RefusalPage<'a> {
    assets: Assets,
    refusal: &'a ApiError,
}

/// How a browser is offered one format.
pub struct Download {
    name: String,
    title: &'static str,
    extension: &'static str,
    pub content_type: &'static str,
}

pub fn respond(served: &Served) -> ApiResult<Response> {
    // They become one module, in which each sees the others' names.
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let assets = Assets::new(STYLE, &String::from_iter(lines.filter(|line| !line.starts_with("import "))));
    let policy = format!(
        "{}; connect-src 'self'; frame-src 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'",
        assets.policy()
    );
    let page = Page { assets, served, downloads: Format::value_variants().iter().copied().map(Download::of).collect() };
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page.render()?)).into_response())
}

/// For a browser that asked for a page. It tells nothing but the reason, since the client may have no token.
pub fn refuse(refusal: &ApiError) -> ApiResult<Response> {
    let assets = Assets::new(STYLE, "");
    let policy = format!("{}; frame-ancestors 'self'", assets.policy());
    let page = RefusalPage { assets, refusal }.render()?;
    Ok((refusal.status, [(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}

impl Download {
    pub fn of(format: Format) -> Self {
        const JSON: &str = "application/json";
        const TEXT: &str = "text/plain; charset=utf-8";
        let (title, extension, content_type) = match format {
            Format::Text => ("Text", "txt", TEXT),
            Format::Json => ("JSON", "json", JSON),
            Format::Sarif => ("SARIF", "sarif", "application/sarif+json"),
            Format::Markdown => ("Markdown", "md", "text/markdown; charset=utf-8"),
            Format::Html => ("HTML", "html", "text/html; charset=utf-8"),
            Format::Github => ("GitHub", "github.txt", TEXT),
            Format::Gitlab => ("GitLab", "gitlab.json", JSON),
        };
        let name = format.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default();
        Self { name, title, extension, content_type }
    }
}
