//! A threat model as one page, with its diagram in SVG and its attack tree as lists.

use std::io::{self, Write};

use askama::Template;

use super::diagram::{Diagram, NODE_WIDTH};
use super::view::{View, gherkin};
use crate::findings::threats::{ElementKind, Stride, Subsystem, Threat};
use crate::findings::{Severity, tally};
use crate::render::html::{Listing, Page};
use crate::render::prose::{self, count};

#[derive(Template)]
#[template(path = "threats.html")]
struct Threats<'a> {
    page: Page<'a>,
    view: &'a View<'a>,
    diagram: Option<Diagram<'a>>,
}

pub fn write(view: &View, out: &mut dyn Write) -> io::Result<()> {
    let page = Page::new("Threat model", view.report, include_str!("../html/assets/threats.css"), "");
    let diagram = view.model.design.as_ref().map(|design| Diagram::new(design, &view.threats));
    Threats { page, view, diagram }.write_into(out)
}

impl Threats<'_> {
    fn severities(&self) -> Vec<(Severity, u64)> {
        tally(self.view.threats.iter().map(|threat| threat.severity)).into_iter().rev().collect()
    }

    fn categories(&self) -> [(&'static str, usize); 6] {
        Stride::ALL.map(|it| (it.title(), self.view.threats.iter().filter(|threat| threat.category == it).count()))
    }

    fn earlier(&self, threat: &Threat) -> Vec<&Threat> {
        self.view.threats.iter().copied().filter(|it| threat.builds_on.contains(&it.id)).collect()
    }

    fn read(&self, Subsystem { files, files_read, .. }: &Subsystem) -> String {
        let read = files.iter().filter(|file| files_read.contains(file)).count();
        format!("{read} of {} read", count(files.len() as u64, "file"))
    }

    fn number(&self, threats: &[&Threat]) -> String {
        count(threats.len() as u64, "threat")
    }

    fn test(&self, threat: &Threat) -> String {
        gherkin(threat)
    }
}
