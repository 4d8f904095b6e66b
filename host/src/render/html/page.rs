//! What every page has around its own content. A template extends `page.html`, and has a field `page`.

use super::assets::Assets;
use crate::findings::Report;
use crate::render::facts;

const STYLE: &str = include_str!("assets/report.css");
const SCRIPT: &str = concat!(include_str!("assets/print.js"), include_str!("assets/marks.js"));

pub struct Page<'a> {
    pub title: &'static str,
    pub report: &'a Report,
    pub assets: Assets,
}

impl<'a> Page<'a> {
    pub fn new(title: &'static str, report: &'a Report, style: &str, script: &str) -> Self {
        let (style, script) = ([STYLE, style].concat(), [SCRIPT, script].concat());
        Self { title, report, assets: Assets::new(&style, &script) }
    }

    pub fn facts(&self) -> Vec<String> {
        facts::of(self.report)
    }
}
