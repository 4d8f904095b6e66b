//! Reads a `.env` file as the table `env`, where other files keep an agent's variables.

use super::Node;

pub fn parse(text: &str) -> Node<'_> {
    let (mut variables, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        variables.extend(variable(line, start));
        start += line.len();
    }
    Node::collection(vec![Node::collection(variables, 0..text.len()).under("env", 0..0)], 0..text.len())
}

fn variable(line: &str, start: usize) -> Option<Node<'_>> {
    let (before, after) = line.split_once('=').filter(|_| !line.trim_start().starts_with('#'))?;
    let name = before.split_whitespace().next_back()?;
    let name_end = start + before.trim_end().len();
    let rest = after.trim_start_matches([' ', '\t']);
    let (rest, text) = match rest.strip_prefix(['"', '\'', '`']) {
        Some(inside) => (inside, inside.split(&rest[..1]).next()?.trim_end()),
        None => (rest, rest.split('#').next()?.trim_end()),
    };
    let text_start = start + line.len() - rest.len();
    Some(Node::scalar(text, text_start..text_start + text.len()).under(name, name_end - name.len()..name_end))
}
