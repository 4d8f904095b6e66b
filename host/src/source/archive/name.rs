//! Turns the name that an archive gives an entry into a path that stays inside it.

use crate::source::spell;

/// The longest path on Linux.
pub const MAX_BYTES: usize = 4096;

/// The path, and what is wrong with the name.
pub fn to_path(name: &[u8]) -> (String, Vec<&'static str>) {
    let before_nul = name.split(|&byte| byte == 0).next().unwrap_or_default();
    // The end is kept, since it tells the language.
    let text = spell(&before_nul[before_nul.len().saturating_sub(MAX_BYTES)..]);
    let has_drive = matches!(text.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let parts = || text.split(['/', '\\']).skip(usize::from(has_drive));

    let faults = [
        (has_drive || text.starts_with(['/', '\\']), "its name is absolute, so unpacking it could write anywhere"),
        (parts().any(|part| part == ".."), "its name has `..`, so unpacking it could write outside the folder"),
        (text.contains('\\'), "its name has a backslash, which only some systems take for `/`"),
        (before_nul.len() < name.len(), "its name has a NUL, at which only some programs cut it"),
        (before_nul.len() > MAX_BYTES, "its name is too long for a path, so its start was cut"),
    ];
    let path = parts().filter(|part| !matches!(*part, "" | "." | "..")).collect::<Vec<_>>().join("/");
    let path = if path.is_empty() { "(no name)".to_owned() } else { path };
    (path, faults.into_iter().filter_map(|(applies, fault)| applies.then_some(fault)).collect())
}
