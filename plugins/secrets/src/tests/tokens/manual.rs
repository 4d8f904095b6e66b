//! Keeps the tables in `docs/reference/secret-formats.md` true to the catalog.

use crate::catalog;
use crate::family::{Body, Family};
use crate::format::{Anchor, Form, Format, SECRET};
use crate::shape::{Alphabet, Part};

const PAGE: &str = "../../docs/reference/secret-formats.md";
/// All that follows this line is generated.
const MARKER: &str = "<!-- Generated from the catalog. -->\n";

#[test]
fn the_manual_lists_the_catalog() {
    let written = std::fs::read_to_string(PAGE).unwrap().replace('\r', "");
    let (introduction, _) = written.split_once(MARKER).expect("the page has the marker");
    let mut page = format!("{introduction}{MARKER}\nThere are {} formats.\n", catalog::formats().count());
    for (heading, formats) in catalog::GROUPS {
        page += &format!("\n### {heading}\n\n| Rule | Credential | Severity | Written as |\n|---|---|---|---|\n");
        page.extend(formats.iter().map(row));
    }
    page += "\n### Families\n\n| Rule | Starts with | Random part | Except with |\n|---|---|---|---|\n";
    page.extend(catalog::FAMILIES.iter().map(family_row));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, page).unwrap();
    } else {
        assert!(written == page, "{PAGE} is stale; run this test with `UPDATE_DOCS=1`");
    }
}

fn row(format: &Format) -> String {
    let severity = format!("{:?}", format.severity).rsplit(':').next().unwrap().to_lowercase();
    let forms: Vec<_> = format.forms.iter().map(describe).collect();
    format!("| `{}` | {} | {severity} | {} |\n", format.id, format.title, forms.join("; or ").replace('|', "\\|"))
}

fn family_row(family: &Family) -> String {
    let head: String = family.head.iter().map(|&part| notation(part)).collect();
    let body = match family.body {
        Body::Mixed(shortest, alphabet) => format!("`<{shortest}+ {}>` in both cases", characters(alphabet)),
        Body::AnyCase(shortest, alphabet) => format!("`<{shortest}+ {}>`", characters(alphabet)),
        Body::Uuid => "`<UUID>`".to_owned(),
    };
    let except: Vec<_> = family.except.split_whitespace().map(|word| format!("`{word}`")).collect();
    format!("| `{}` | `{}{head}` | {body} | {} |\n", family.format, family.stem, except.join(", "))
}

fn describe(form: &Form) -> String {
    let shape: String = form.shape.iter().map(|&part| notation(part)).collect();
    let keywords = match form.keywords {
        [keyword] => (*keyword).to_owned(),
        keywords => format!("({})", keywords.join("|")),
    };
    match form.anchor {
        Anchor::Prefix => format!("`{keywords}{shape}`"),
        Anchor::Infix(head) => format!("`{}{keywords}{shape}`", notation(head)),
        Anchor::Name(words) if words.is_empty() || words == SECRET => format!("`{shape}` named `{keywords}`"),
        Anchor::Name(words) => format!("`{shape}` named `{keywords}` and `{}`", words.join("|")),
    }
}

fn notation(part: Part) -> String {
    match part {
        Part::Text(fixed) => fixed.to_owned(),
        Part::Uuid => "<UUID>".to_owned(),
        Part::Run { alphabet, min, max } if min == max => format!("<{min} {}>", characters(alphabet)),
        Part::Run { alphabet, min, max } => format!("<{min}-{max} {}>", characters(alphabet)),
    }
}

fn characters(alphabet: Alphabet) -> String {
    let name = match [b'z', b'Z', b'a'].map(|byte| alphabet.has(byte)) {
        [true, true, _] => "alnum",
        [true, false, _] if !alphabet.has(b'0') => "a-z",
        [false, true, _] if !alphabet.has(b'0') => "A-Z",
        [true, false, _] => "lower",
        [false, true, _] => "upper",
        [false, false, true] => "hex",
        [false, false, false] => "digits",
    };
    let others = (0..128).filter(|&byte| alphabet.has(byte) && !byte.is_ascii_alphanumeric());
    name.chars().chain(others.map(char::from)).collect()
}
