//! Resolves a symbolic link. Agents and tools read that file's content under the link's name.

use gix::bstr::ByteSlice;

/// The target's path from the root of the repository. `None` if it leads out of the repository, or into `.git`.
pub fn destination(name: &[u8], target: &[u8]) -> Option<Vec<u8>> {
    let mut path: Vec<_> = name.split_str("/").collect();
    path.pop();
    let mut parts = target.split_str("/").filter(|part| !matches!(*part, b"" | b".")).peekable();
    while parts.next_if(|part| *part == b"..").is_some() {
        path.pop()?;
    }
    path.extend(parts);
    // After a folder that is itself a link, `..` could lead anywhere.
    let is_plain = path.iter().all(|part| *part != b".." && !part.eq_ignore_ascii_case(b".git"));
    (is_plain && !target.starts_with(b"/")).then(|| path.join(&b'/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_path_inside_the_repository_is_followed() {
        for (target, expected) in [
            ("c", Some("a/c")),
            ("./.././d//e", Some("d/e")),
            ("../../c", None),
            ("/c", None),
            ("d/../c", None),
            ("../.GIT/config", None),
        ] {
            assert_eq!(destination(b"a/b", target.as_bytes()).as_deref(), expected.map(str::as_bytes), "{target}");
        }
    }
}
