//! Paths within the target, which have `/` between folders.

/// With its last `/`, so it is empty for the target's root.
pub fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The path of what the file at `from` names, if that is in the target.
pub fn resolve(from: &str, named: &str) -> Option<String> {
    let mut path: Vec<_> = from.split('/').collect();
    path.pop();
    for part in named.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => path.truncate(path.len().checked_sub(1)?),
            _ => path.push(part),
        }
    }
    (!named.contains(':') && !named.starts_with(['/', '\\'])).then(|| path.join("/"))
}

/// The glob that matches one path.
pub fn glob_of(path: &str) -> String {
    let spell = |character| match character {
        '*' | '?' | '[' | ']' | '{' | '}' => format!("[{character}]"),
        // At the start it would negate the glob, and a line break would end it.
        '!' | '\n' => "?".to_owned(),
        _ => character.to_string(),
    };
    path.chars().map(spell).collect()
}

/// The files in a folder that match a glob.
pub fn find(folder: &str, glob: &str) -> Vec<String> {
    agentsec_sdk::files::glob(&(glob_of(folder) + glob)).unwrap_or_default()
}

/// The text of the file of this name in the same folder.
pub fn read_beside(path: &str, name: &str) -> Option<String> {
    agentsec_sdk::files::read_text(&(folder(path).to_owned() + name)).ok()
}
