//! Reads the imports at the top of a Go file.

pub struct Import {
    pub path: String,
    /// The name that the file gives the package, if any.
    pub alias: Option<String>,
    pub offset: usize,
}

/// `None` if the file does not start as Go does.
pub fn read(text: &str) -> Option<Vec<Import>> {
    let mut tokens = tokens(text).filter(|(_, token)| *token != ";");
    (tokens.next()?.1 == "package").then_some(tokens.next()?)?;
    let (mut imports, mut alias) = (Vec::new(), None);
    while tokens.next().is_some_and(|(_, token)| token == "import") {
        let mut is_group = false;
        loop {
            match tokens.next()? {
                (_, "(") => is_group = true,
                (_, ")") => break,
                // An escape could spell any path.
                (_, quoted) if quoted.contains('\\') => return None,
                (offset, quoted) if quoted.starts_with(['"', '`']) => {
                    imports.push(Import {
                        path: quoted.trim_matches(['"', '`']).to_owned(),
                        alias: alias.take(),
                        offset,
                    });
                    if !is_group {
                        break;
                    }
                }
                (_, name) => alias = Some(name.to_owned()),
            }
        }
    }
    Some(imports)
}

/// Words, strings and single characters, with their offsets, and without comments.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    let all = std::iter::from_fn(move || {
        rest = rest.trim_start();
        let through = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let length = match rest.chars().next()? {
            _ if rest.starts_with("//") => through(2, "\n"),
            _ if rest.starts_with("/*") => through(2, "*/"),
            '"' | '`' => through(1, &rest[..1]),
            first => rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()).max(first.len_utf8()),
        };
        let token = (text.len() - rest.len(), &rest[..length]);
        rest = &rest[length..];
        Some(token)
    });
    all.filter(|(_, token)| !token.starts_with("//") && !token.starts_with("/*"))
}
