//! Folds look-alike (confusable) characters to ASCII.

const LOOK_ALIKES: [(&str, &str); 6] = [
    ("аеорсухіјѕкмнтвԁԛԝһӏѵпг", "aeopcyxijskmhtbdqwhlvnr"),
    ("οανιρτυκεηχβμζϲϳօոսց", "oaviptukenxbmzcjonug"),
    ("àáâãäåāçèéêëēìíîïīıñòóôõöøōùúûüūýÿ", "aaaaaaaceeeeeiiiiiinooooooouuuuuyy"),
    ("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢɑɡɩ", "abcdefghijklmnoprstuvwyzagi"),
    ("ℎℯℴℊℓⅰⅼⅽⅾⅿⅴⅹ", "heoglilcdmvx"),
    ("“”„«»「」‘’ʼ、", "\"\"\"\"\"\"\"''',"),
];

/// The lower-case ASCII character that this one resembles, or else itself in lower case.
pub fn fold(character: char) -> char {
    let code = u32::from(character);
    let letter = |index: u32| char::from(b'a' + (index % 26) as u8);
    match code {
        0..0x80 => character.to_ascii_lowercase(),
        0xff01..=0xff5e => char::from((code - 0xfee0) as u8).to_ascii_lowercase(),
        // Mathematical letters: thirteen styles of A to Z and a to z.
        0x1d400..=0x1d6a3 => letter(code - 0x1d400),
        // Circled and squared letters.
        0x24b6..=0x24e9 => letter(code - 0x24b6),
        0x1f130..=0x1f189 if (code - 0x1f130) % 32 < 26 => letter((code - 0x1f130) % 32),
        // Greek capitals that resemble another letter than their lower case does.
        0x39d => 'n',
        0x397 => 'h',
        0x3a5 => 'y',
        // Letters that are drawn as blanks.
        0x115f | 0x1160 | 0x2800 | 0x3164 | 0xffa0 => ' ',
        _ if is_ideograph(character) => character,
        _ => {
            let lower = character.to_lowercase().next().unwrap_or(character);
            let plain = |(odd, plain): &(&str, &str)| plain.chars().nth(odd[..odd.find(lower)?].chars().count());
            LOOK_ALIKES.iter().find_map(plain).unwrap_or(lower)
        }
    }
}

/// Whether it belongs to Chinese or Japanese, which put no spaces between words.
pub fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// Whether it has no width: a format character, a combining mark, or a control that is not white space.
pub fn is_ignorable(character: char) -> bool {
    matches!(u32::from(character),
        0..=8 | 0xe..=0x1f | 0x7f | 0xad | 0x300..=0x36f | 0x61c | 0x180e | 0x200b..=0x200f | 0x202a..=0x202e
        | 0x2060..=0x206f | 0xfe00..=0xfe0f | 0xfeff | 0xe0000..=0xe01ef)
}
