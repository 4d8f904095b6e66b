//! Identifies a finding across commits, checkouts and operating systems.

use sha2::{Digest, Sha256};

/// `occurrence` tells apart findings that agree in all else, counting from the top of the file.
/// Line numbers, line endings and indentation play no part.
pub fn fingerprint(plugin: &str, rule_id: &str, path: &str, content: &str, occurrence: usize) -> String {
    let content = content.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    nth_fingerprint(&digest(&[plugin, rule_id, path, &content]), occurrence)
}

/// That of a later occurrence follows from the first's, so that a merge of shards needs no source to number them.
pub fn nth_fingerprint(first: &str, occurrence: usize) -> String {
    if occurrence == 0 { first.to_owned() } else { digest(&[first, &occurrence.to_string()]) }
}

pub fn sha256_hex(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

pub(super) fn digest(parts: &[&str]) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hex(&hash.finalize()[..16])
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_plays_no_part_and_everything_else_does() {
        let base = fingerprint("p", "r", "a.py", "f(\n  x)", 0);
        assert_eq!(base, fingerprint("p", "r", "a.py", "f(\r\n\t\tx)", 0));
        for other in [
            fingerprint("q", "r", "a.py", "f(\n  x)", 0),
            fingerprint("p", "s", "a.py", "f(\n  x)", 0),
            fingerprint("pr", "", "a.py", "f(\n  x)", 0),
            fingerprint("p", "r", "b.py", "f(\n  x)", 0),
            fingerprint("p", "r", "a.py", "f(\n  y)", 0),
            fingerprint("p", "r", "a.py", "f(\n  x)", 1),
        ] {
            assert_ne!(base, other);
        }
    }
}
