//! Finds passwords by their position among a call's arguments, or in an SQL statement.

use std::ops::Range;

use super::Candidate;
use super::cursor::Cursor;
use super::kind::Kind;
use super::value::Expect;

const MAX_ARGUMENT_LEN: usize = 200;

/// How a call opens, and the number of arguments before its password.
pub const CALLS: &[(&str, usize)] = &[
    (".getConnection(", 2),
    ("mysql_connect(", 2),
    ("mysql_pconnect(", 2),
    ("mysqli_connect(", 2),
    ("new mysqli(", 2),
    ("new PDO(", 2),
    ("new Sequelize(", 2),
    ("DBI->connect(", 2),
    ("ftp_login(", 2),
    ("ldap_bind(", 2),
    ("PlainAuth(", 2),
    (".login(", 1),
    ("simple_bind_s(", 1),
    ("BasicAuth(", 1),
    ("basic_auth(", 1),
    ("DigestAuth(", 1),
    ("auth=(", 1),
    ("auth = (", 1),
    ("NetworkCredential(", 1),
    ("PasswordAuthentication(", 1),
    ("PasswordCredentials(", 1),
    ("PlainCredentials(", 1),
];

/// The string that follows `position` other arguments.
pub fn argument(mut cursor: Cursor, position: usize) -> Option<Candidate> {
    for _ in 0..position {
        cursor.whitespace();
        if cursor.string().is_none() {
            cursor.take(MAX_ARGUMENT_LEN, |byte| !b",()".contains(&byte));
        }
        cursor.spaces();
        cursor.eat(",").then_some(())?;
    }
    cursor.whitespace();
    cursor.eat("Some(");
    cursor.string().map(password)
}

/// The password in `IDENTIFIED BY 'v'` or `IDENTIFIED WITH plugin BY 'v'`, from just after the first word.
pub fn identified_by(mut cursor: Cursor) -> Option<Candidate> {
    let is_upper_case = cursor.before().ends_with("IDENTIFIED ");
    if cursor.eat("with ") {
        cursor.word();
        cursor.spaces();
    }
    (cursor.eat("by") && cursor.spaces() && (is_upper_case || cursor.sees(b"'"))).then_some(())?;
    cursor.string().map(password)
}

fn password(range: Range<usize>) -> Candidate {
    Candidate::new(Kind::Password, range, Expect::Anything)
}
