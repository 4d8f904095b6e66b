//! Lays out the data-flow diagram for SVG: a column for each trust boundary, and flows that run between the columns.
//!
//! Each flow has its own port on an element and its own track in a gutter, so no two lines lie on each other and none
//! passes under an element.

use std::collections::HashMap;

use crate::findings::threats::{Design, ElementKind, Flow, Threat};

/// Everything is on a grid of this size.
const STEP: usize = 20;
pub const NODE_WIDTH: usize = 150;
const PADDING: usize = 12;
const COLUMN_WIDTH: usize = NODE_WIDTH + 2 * PADDING;
const LINE_CHARACTERS: usize = 19;

pub struct Diagram<'a> {
    pub width: usize,
    pub height: usize,
    pub zones: Vec<Zone>,
    pub nodes: Vec<Node<'a>>,
    pub edges: Vec<Edge<'a>>,
}

pub struct Zone {
    pub lines: Vec<String>,
    pub x: usize,
    pub width: usize,
    pub height: usize,
}

pub struct Node<'a> {
    pub name: &'a str,
    pub kind: ElementKind,
    pub lines: Vec<String>,
    /// Those against it, the most severe first.
    pub threats: Vec<&'a Threat>,
    pub x: usize,
    pub y: usize,
    pub height: usize,
}

pub struct Edge<'a> {
    pub flow: &'a Flow,
    pub crosses: bool,
    pub path: String,
    /// Where its number stands.
    pub x: usize,
    pub y: usize,
}

/// Where a flow meets an element. A gutter has the number of the column on its left.
#[derive(Clone, Copy)]
struct End {
    element: usize,
    is_right: bool,
    port: usize,
    gutter: usize,
    track: usize,
}

impl<'a> Diagram<'a> {
    pub fn new(design: &'a Design, threats: &[&'a Threat]) -> Self {
        let first = usize::from(design.elements.iter().any(|it| design.boundary(&it.name).is_none()));
        let columns: Vec<_> =
            design.elements.iter().map(|it| design.boundary(&it.name).map_or(0, |at| at + first)).collect();
        let mut tracks = vec![0; design.trust_boundaries.len() + first];
        let routes = route(design, &columns, &mut tracks);
        let left = |column: usize| 2 + tracks[..column].iter().map(|it| COLUMN_WIDTH + (it + 1) * STEP).sum::<usize>();

        let names: Vec<_> = design.trust_boundaries.iter().map(|it| wrap(&it.name)).collect();
        let top = STEP * (1 + names.iter().map(Vec::len).max().unwrap_or(0));
        let mut bottoms = vec![top; tracks.len()];
        let mut nodes = Vec::new();
        for (index, (element, &column)) in design.elements.iter().zip(&columns).enumerate() {
            let ends = routes.iter().flat_map(|(_, ends)| ends).filter(|end| end.element == index);
            let lines = wrap(&element.name);
            let height = STEP * ends.map(|end| end.port + 3).fold(lines.len() + 2, usize::max);
            let threats = threats.iter().copied().filter(|it| it.element.as_ref() == Some(&element.name)).collect();
            let (x, y) = (left(column) + PADDING, bottoms[column]);
            nodes.push(Node { name: &element.name, kind: element.kind, lines, threats, x, y, height });
            bottoms[column] += height + STEP;
        }
        let zone =
            |(lines, column)| Zone { lines, x: left(column), width: COLUMN_WIDTH, height: bottoms[column] - STEP / 2 };
        let zones = names.into_iter().zip(first..).map(zone).collect();

        // The ports of the two sides are half a step apart, so that lines from both can share a gutter.
        let point = |end: End| {
            let (node, track) = (&nodes[end.element], left(end.gutter) + COLUMN_WIDTH + (end.track + 1) * STEP);
            let y = node.y + (end.port + 1) * STEP;
            if end.is_right { (node.x + NODE_WIDTH, y, track) } else { (node.x, y + STEP / 2, track) }
        };
        let mut lane = bottoms.iter().copied().max().unwrap_or(0);
        let mut edges = Vec::new();
        for &(flow, [from, to]) in &routes {
            let ((x1, y1, track1), (x2, y2, track2)) = (point(from), point(to));
            let (middle, x, y) = if from.gutter == to.gutter {
                (String::new(), track1, y1)
            } else {
                lane += STEP;
                (format!("V{lane}H{track2}"), track1.midpoint(track2), lane)
            };
            let path = format!("M{x1} {y1}H{track1}{middle}V{y2}H{x2}");
            edges.push(Edge { flow, crosses: design.crosses_boundary(flow), path, x, y });
        }
        Self { width: left(tracks.len()), height: lane + STEP, zones, nodes, edges }
    }
}

/// Gives each flow its ends, and counts the tracks of each gutter.
fn route<'a>(design: &'a Design, columns: &[usize], tracks: &mut [usize]) -> Vec<(&'a Flow, [End; 2])> {
    let mut ports = HashMap::new();
    let mut routes = Vec::new();
    for flow in &design.flows {
        let Some((from, to)) = design.position(&flow.from).zip(design.position(&flow.to)) else { continue };
        let mut ends = [(from, to), (to, from)].map(|(element, other)| {
            let is_right = columns[other] >= columns[element];
            let gutter = columns[element] - usize::from(!is_right);
            let port = *ports.entry((element, is_right)).and_modify(|port| *port += 1).or_insert(0);
            End { element, is_right, port, gutter, track: tracks[gutter] }
        });
        ends.iter_mut().for_each(|end| tracks[end.gutter] = end.track + 1);
        routes.push((flow, ends));
    }
    routes
}

/// SVG does not wrap text.
fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(LINE_CHARACTERS) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() < LINE_CHARACTERS) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
