//! Passwords in the short options of well-known programs. A long option, such as `--password`, is an assignment.

use std::ops::Range;

use super::Candidate;
use super::cursor::Cursor;
use super::kind::Kind;
use super::value::Expect;
use super::words::in_list;

const MAX_ARGUMENTS: usize = 40;

/// How a program takes a password.
pub struct Program {
    pub names: &'static [&'static str],
    options: &'static [&'static str],
    form: Form,
}

enum Form {
    /// `-p secret` or `-psecret`.
    Value,
    /// Only `-psecret`: the next argument is something else.
    Attached,
    /// `-u user:secret`, with this between the two.
    Login(char),
    /// The same as `Value`, but only after one of these subcommands.
    After(&'static str),
}

pub const PROGRAMS: &[Program] = &[
    Program { names: &["curl"], options: &["--user", "--proxy-user", "-u", "-U"], form: Form::Login(':') },
    Program { names: &["smbclient", "rpcclient"], options: &["--user", "-U"], form: Form::Login('%') },
    Program { names: &["lftp"], options: &["-u"], form: Form::Login(',') },
    Program {
        names: &["mysql", "mysqldump", "mysqladmin", "mysqlimport", "mariadb", "mariadb-dump", "7z", "7za", "unrar"],
        options: &["-p"],
        form: Form::Attached,
    },
    Program {
        names: &["sshpass", "mongo", "mongosh", "mongodump", "mongorestore", "mongoimport", "mongoexport", "cqlsh"],
        options: &["-p"],
        form: Form::Value,
    },
    Program {
        names: &["docker", "podman", "buildah", "skopeo", "helm", "oras", "az", "oc", "cf"],
        options: &["-p"],
        form: Form::After("login"),
    },
    Program { names: &["redis-cli", "valkey-cli"], options: &["-a"], form: Form::Value },
    Program { names: &["ldapsearch", "ldapadd", "ldapmodify", "ldapdelete"], options: &["-w"], form: Form::Value },
    Program {
        names: &["sqlcmd", "bcp", "ipmitool", "zip", "unzip", "mosquitto_pub", "mosquitto_sub"],
        options: &["-P"],
        form: Form::Value,
    },
    Program { names: &["openssl"], options: &["-passin", "-passout", "-password", "-pass"], form: Form::Login(':') },
];

impl Program {
    /// The password among the arguments after `name`.
    pub fn password(&self, text: &str, name: Range<usize>) -> Option<Candidate> {
        let mut cursor = Cursor::new(text, name.end);
        if text[..name.start].ends_with(|it: char| it.is_ascii_alphanumeric() || it == '-') || !cursor.sees(b" \t\"'") {
            return None;
        }
        cursor.quote();
        let mut is_ready = !matches!(self.form, Form::After(_));
        for _ in 0..MAX_ARGUMENTS {
            let argument = next_argument(&mut cursor)?;
            let written = &text[argument.clone()];
            // Stop at the next use of this program, which has its own keyword hit. That keeps the work linear.
            if !written.starts_with('-')
                && self.names.iter().any(|name| written.ends_with(name))
                && !is_operand(text, &argument)
            {
                return None;
            }
            is_ready |= matches!(self.form, Form::After(subcommands) if in_list(subcommands, written));
            let Some(option) = self.options.iter().find(|option| is_ready && written.starts_with(**option)) else {
                continue;
            };
            let value = match (written.len() > option.len(), &self.form) {
                (true, _) if option.len() > 2 && !written[option.len()..].starts_with('=') => continue,
                (true, _) => unquote(text, argument.start + option.len() + usize::from(option.len() > 2)..argument.end),
                (false, Form::Attached) => continue,
                (false, _) => next_argument(&mut cursor)?,
            };
            return self.password_in(text, value);
        }
        None
    }

    fn password_in(&self, text: &str, value: Range<usize>) -> Option<Candidate> {
        let Form::Login(separator) = self.form else {
            return Some(Candidate::new(Kind::Command, value, Expect::Anything));
        };
        Some(match text[value.clone()].split_once(separator)? {
            ("env" | "file" | "fd", _) => return None,
            (key, "") => Candidate::new(Kind::Command, value.start..value.start + key.len(), Expect::Random),
            (_, password) => Candidate::new(Kind::Command, value.end - password.len()..value.end, Expect::Anything),
        })
    }
}

/// Whether the argument follows a short option, as the host's name does in `mysql -h mysql`.
fn is_operand(text: &str, argument: &Range<usize>) -> bool {
    matches!(text.as_bytes()[..argument.start], [.., b' ', b'-', _, b' '])
}

/// The next argument of a command line or of a list of strings, without its quotes.
fn next_argument(cursor: &mut Cursor) -> Option<Range<usize>> {
    cursor.eat(",");
    cursor.spaces();
    if cursor.eat_any(&["\\\n", "\\\r\n"]).is_some() {
        cursor.spaces();
    }
    if let Some(string) = cursor.string() {
        return Some(string);
    }
    let start = cursor.at;
    cursor.bare(b"\"'`;|&\\")?;
    // A quote after an option or a user's name opens the password. Elsewhere it closes the whole command.
    if cursor.at - start == 2 || cursor.before().ends_with([':', '=']) {
        cursor.string();
    }
    Some(start..cursor.at)
}

fn unquote(text: &str, value: Range<usize>) -> Range<usize> {
    Cursor::new(text, value.start).string().filter(|inside| inside.end < value.end).unwrap_or(value)
}
