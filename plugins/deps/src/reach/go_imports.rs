//! Reads the imports at the top of a Go file.

use super::tokens::{Language, tokens};

pub struct Import {
    pub path: String,
    /// The name that the file gives the package, if any.
    pub alias: Option<String>,
    pub offset: usize,
}

/// `None` if the file does not start as Go does.
pub fn read(text: &str) -> Option<Vec<Import>> {
    let mut tokens = tokens(Language::Go, text).filter(|(_, token)| *token != ";");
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
