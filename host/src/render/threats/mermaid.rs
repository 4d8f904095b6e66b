//! The diagrams in Mermaid. Ids are made here, and a model's words stand only in labels, which they cannot leave.

use std::fmt::Write;

use super::view::View;
use crate::findings::threats::{Design, ElementKind};
use crate::render::prose;

pub fn data_flow(design: &Design) -> String {
    let nodes = |boundary: Option<usize>, indent: &str| -> String {
        let inside = design.elements.iter().enumerate().filter(|(_, it)| design.boundary(&it.name) == boundary);
        let lines = inside.map(|(index, element)| {
            let (open, close) = match element.kind {
                ElementKind::Actor => ("[", "]"),
                ElementKind::Process => ("([", "])"),
                ElementKind::Store => ("[(", ")]"),
            };
            format!("{indent}e{index}{open}{}{close}\n", label(&element.name))
        });
        lines.collect()
    };
    let mut chart = format!("flowchart TB\n{}", nodes(None, "  "));
    for (index, boundary) in design.trust_boundaries.iter().enumerate() {
        let _ = writeln!(chart, "  subgraph b{index}[{}]\n{}  end", label(&boundary.name), nodes(Some(index), "    "));
        let _ = writeln!(chart, "  style b{index} fill:none,stroke-dasharray:6 4");
    }
    for flow in &design.flows {
        if let Some((from, to)) = design.position(&flow.from).zip(design.position(&flow.to)) {
            let arrow = if design.crosses_boundary(flow) { "==>" } else { "-->" };
            let _ = writeln!(chart, "  e{from} {arrow}|{}| e{to}", label(&flow.data));
        }
    }
    chart
}

pub fn attack_tree(view: &View, design: &Design) -> String {
    let node = |id: &str| view.threats.iter().position(|threat| threat.id == id);
    let mut chart = format!("flowchart LR\n  root([{}])\n", label(&format!("Compromise {}", design.name)));
    for (index, (goal, threats)) in view.goals().into_iter().enumerate() {
        let _ = writeln!(chart, "  root --> g{index}([{}])", label(goal));
        for threat in threats {
            let own = node(&threat.id).unwrap_or_default();
            let words = label(&format!("{} {} ({:.1})", threat.id, threat.title, threat.score));
            let _ = writeln!(chart, "  g{index} --> t{own}[{words}]");
            chart.extend(threat.builds_on.iter().filter_map(|id| node(id)).map(|it| format!("  t{own} -.-> t{it}\n")));
        }
    }
    chart
}

/// In quotes, with all but plain characters as entities. Mermaid obeys `direction LR` anywhere in a line.
fn label(text: &str) -> String {
    let mut label = String::new();
    for character in prose::line(text).chars() {
        // A label is read as Markdown, in which `1.` or `-` would start a list.
        let plain = if label.bytes().all(|it| it.is_ascii_digit()) { " " } else { " ,.'/()-" };
        if character.is_alphanumeric() || plain.contains(character) {
            label.push(character);
        } else {
            let _ = write!(label, "#{};", u32::from(character));
        }
    }
    format!("\"{}\"", if label.is_empty() { "?" } else { &label }.replace("direction ", "direction#32;"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_holds_no_syntax() {
        for (text, expected) in [
            ("Café (EU), v2", "Café (EU), v2"),
            ("a\"]\nclick e0", "a#34;#93; click e0"),
            ("<b>%%{`|#1;", "#60;b#62;#37;#37;#123;#96;#124;#35;1#59;"),
            ("redirection  TB", "redirection#32;TB"),
            ("1. Front-end", "1#46; Front-end"),
            ("", "?"),
        ] {
            assert_eq!(label(text), format!("\"{expected}\""));
        }
    }
}
