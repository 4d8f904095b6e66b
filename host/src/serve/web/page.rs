//! The page itself. Its style and script are part of it, so that nothing is served without the token.

use askama::Template;
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use clap::ValueEnum;

use super::error::Answer;
use crate::config::Format;
use crate::render::html::Assets;

#[derive(Template)]
#[template(path = "serve.html")]
struct Page<'a> {
    assets: Assets,
    model: Option<&'a str>,
    downloads: Vec<Download>,
}

/// How a browser is offered one format.
pub struct Download {
    name: String,
    title: &'static str,
    extension: &'static str,
    pub content_type: &'static str,
}

pub fn respond(model: Option<&str>) -> Answer<Response> {
    let assets = Assets::new(include_str!("assets/serve.css"), include_str!("assets/serve.js"));
    let policy = format!(
        "{}; connect-src 'self'; frame-src 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'",
        assets.policy()
    );
    let page = Page { assets, model, downloads: Format::value_variants().iter().copied().map(Download::of).collect() };
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page.render()?)).into_response())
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
