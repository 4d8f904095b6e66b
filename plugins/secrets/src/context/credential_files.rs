//! Files that hold credentials by position, with no name before them.

use std::ops::Range;

use agentsec_sdk::File;

use super::cursor::{Cursor, MAX_VALUE_LEN};
use super::kind::Kind;
use super::value::Expect;
use super::words::in_list;
use super::{Candidate, lines, name};

/// Extracts the secret from one line of a file.
type LineReader = fn(&str) -> Option<(Kind, Range<usize>)>;

/// The secrets of a file that is known by its name.
pub fn by_file_name(file: &File) -> Vec<Candidate> {
    let name = file.name().to_ascii_lowercase();
    let name = name.trim_start_matches(['.', '_']);
    let is_called = |names| name.split('.').any(|part| in_list(names, part));
    let is_source = super::Dialect::of(file) == super::Dialect::Code;
    let read: LineReader = match () {
        _ if is_source => return Vec::new(),
        _ if is_called("netrc authinfo") => return netrc(file.text),
        _ if is_called("pgpass") => |line| Some((Kind::Stored, last_field(line, 4)?)),
        _ if is_called("htpasswd htdigest shadow shadow- gshadow passwd smbpasswd") => hash_field,
        _ if is_called("passwd-s3fs sasl_passwd") || name == "rsyncd.secrets" => {
            |line| Some((Kind::Stored, last_field(line, 1)?))
        }
        _ if is_called("chap-secrets pap-secrets") => |line| Some((Kind::Stored, column(line, 2)?)),
        _ if is_called("cvspass") => {
            |line| Some((Kind::Stored, column(line, 1 + usize::from(line.starts_with("/1 ")))?))
        }
        _ if name == "userlist.txt" || name == "jmxremote.password" => |line| Some((Kind::Stored, column(line, 1)?)),
        _ => return whole_file(name, file.text).into_iter().collect(),
    };
    let entries = lines(file.text).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let found = entries.filter_map(|(start, line)| {
        read(line).map(|(kind, range)| Candidate::new(kind, start + range.start..start + range.end, Expect::Anything))
    });
    found.collect()
}

/// A line of `.pgpass` that is quoted elsewhere, from just after PostgreSQL's usual port.
pub fn after_port(mut cursor: Cursor) -> Option<Candidate> {
    for _ in 0..2 {
        let field = cursor.take(64, |byte| byte.is_ascii_alphanumeric() || b"*_-.".contains(&byte));
        (!field.is_empty() && cursor.eat(":")).then_some(())?;
    }
    Some(Candidate::new(Kind::Stored, cursor.bare(b"\"'`")?, Expect::Anything))
}

/// An entry of `.netrc` that is quoted elsewhere, from just after its `machine`.
pub fn after_machine(mut cursor: Cursor) -> Option<Candidate> {
    for keyword in ["login ", "password "] {
        cursor.bare(b"")?;
        cursor.whitespace();
        cursor.eat(keyword).then_some(())?;
    }
    Some(Candidate::new(Kind::Stored, cursor.bare(b"\"'`\\")?, Expect::Anything))
}

fn netrc(text: &str) -> Vec<Candidate> {
    let mut found = Vec::new();
    let mut is_next = false;
    for (start, line) in lines(text) {
        for word in columns(line) {
            let range = start + word.start..start + word.end;
            found.extend(is_next.then(|| Candidate::new(Kind::Stored, range, Expect::Anything)));
            is_next = !is_next && in_list("password passwd", &line[word]);
        }
    }
    found
}

/// A file such as `master.key` or `db_password.txt`, which is one word.
fn whole_file(name: &str, text: &str) -> Option<Candidate> {
    let value = text.trim();
    if value.len() > MAX_VALUE_LEN || value.contains(char::is_whitespace) || value.trim_end_matches('=').contains('=') {
        return None;
    }
    let expect = match name {
        _ if name.ends_with(".key") || name == "erlang.cookie" => Expect::Random,
        _ => name::meaning(name.strip_suffix(".txt").unwrap_or(name))?.1,
    };
    let start = text.len() - text.trim_start().len();
    Some(Candidate::new(Kind::Stored, start..start + value.len(), expect))
}

/// The rest of the line after `position` colons. A backslash escapes a colon.
fn last_field(line: &str, position: usize) -> Option<Range<usize>> {
    let (colon, _) = line.match_indices(':').filter(|(at, _)| !line[..*at].ends_with('\\')).nth(position - 1)?;
    Some(colon + 1..line.len())
}

/// The hash in `user:hash:...` or `user:realm:hash`, which need not name its scheme.
fn hash_field(line: &str) -> Option<(Kind, Range<usize>)> {
    const MIN_LEN: usize = 13;
    let mut start = line.find(':')? + 1;
    for (position, field) in line[start..].split(':').take(2).enumerate() {
        let is_digest = field.len() == 32 && field.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_digest || (position == 0 && field.len() >= MIN_LEN && !field.contains(' ')) {
            return Some((Kind::Hash, start..start + field.len()));
        }
        start += field.len() + 1;
    }
    None
}

fn column(line: &str, position: usize) -> Option<Range<usize>> {
    columns(line).nth(position)
}

/// The words of a line, which may be quoted.
fn columns(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut cursor = Cursor::new(line, 0);
    std::iter::from_fn(move || {
        cursor.spaces();
        cursor.string().or_else(|| cursor.bare(b""))
    })
}
