//! Puts untrusted text into Markdown, so that it can be no link, image, tag, mention or part of the structure.

use crate::findings::Location;
use crate::render::prose;

/// Sentences on one line.
pub fn text(text: &str) -> String {
    let line = prose::line(text);
    // Backticks in pairs are kept as code, since messages use them.
    let has_pairs = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let parts: Vec<_> = if has_pairs { line.split('`').collect() } else { vec![&line] };
    let part = |(index, part): (usize, &&str)| if index % 2 == 1 { code(part) } else { words(part) };
    let escaped: String = parts.iter().enumerate().map(part).collect();
    // At the start of a line, these would begin a list.
    match escaped.find(|it: char| !it.is_ascii_digit()) {
        Some(at) if escaped[at..].starts_with(if at == 0 { &['-', '+', '='][..] } else { &['.', ')'] }) => {
            format!("{}\\{}", &escaped[..at], &escaped[at..])
        }
        _ => escaped,
    }
}

/// A plugin's own Markdown, of which only the paragraphs and the code are kept.
pub fn help(markdown: &str) -> String {
    let mut blocks = Vec::new();
    for (index, part) in markdown.split("```").enumerate() {
        if index % 2 == 1 {
            blocks.push(listing(1, part.split_once('\n').map_or(part, |(_language, source)| source)));
        } else {
            blocks.extend(part.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()).map(text));
        }
    }
    blocks.join("\n\n")
}

/// A name or a path, exactly.
pub fn code(text: &str) -> String {
    let name = prose::name(text);
    let fence = "`".repeat(longest_run(&name) + 1);
    let padding = if name.is_empty() || name.starts_with('`') || name.ends_with('`') { " " } else { "" };
    format!("{fence}{padding}{name}{padding}{fence}")
}

/// A table ends its cell at a bar, even in code.
pub fn cell(markdown: &str) -> String {
    markdown.replace('|', r"\|")
}

pub fn place(location: &Location) -> String {
    code(&format!("{}:{}", location.path, location.start.line))
}

/// Each line has its number first, so none can be a CI runner's command.
pub fn listing(first_line: u32, source: &str) -> String {
    let source = prose::inert(source);
    let fence = "`".repeat((longest_run(&source) + 1).max(3));
    let lines: String =
        (first_line..).zip(source.lines()).map(|(number, line)| format!("{number:>4} | {line}\n")).collect();
    format!("{fence}text\n{lines}{fence}")
}

/// GitHub finds addresses and mentions after it has undone the escapes, so those become code.
fn words(text: &str) -> String {
    let word = |word: &str| {
        if word.contains("://") || word.contains('@') || word.to_lowercase().contains("www.") {
            return format!("<code>{}</code>", escaped(word));
        }
        escaped(word)
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn escaped(word: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in word.char_indices() {
        let breaks_address = character == ':' && word[at + 1..].starts_with(['/', ':'])
            || character == '.' && word[..at].to_lowercase().ends_with("www");
        if breaks_address || r"\`*_[]<>#~^&$@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn longest_run(text: &str) -> usize {
    text.split(|it| it != '`').map(str::len).max().unwrap_or(0)
}
