//! Finds the capabilities of Python and JavaScript, a statement at a time, since snippets in Markdown seldom parse.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use agentsec_formats::decode;
use agentsec_formats::shell::{Script, is_in_name};

use super::private::is_hidden_temporary;
use super::{Action, Capability, Channel, Code, Destination, PrivateData, Transfer, effects, shell};
use crate::text::layout;

const REQUESTS: &[&str] =
    &[".post(", ".put(", "requests.get(", "httpx.get(", "axios.get(", "fetch(", "urlopen(", ".sendall("];
const LOOKUPS: &[&str] = &["gethostbyname(", "getaddrinfo(", "dns.resolve", "dns.lookup(", "resolver.resolve("];
const SPAWNS: &[&str] = &["os.system(", "os.popen(", "subprocess.", "execSync(", "child_process"];
const READS: &[&str] = &["open(", "readFile", "read_text(", "read_bytes(", "expanduser(", "home()", "homedir()"];
const ENCODERS: &[&str] = &["b64encode(", "b32encode(", "hexlify(", "btoa("];
const ENCODING_METHODS: &[&str] = &[".hex()", ".toString('base64", ".toString(\"base64"];
const DECODES: &[&str] = &["b64decode(", "atob(", ", 'base64')", ", \"base64\")"];
const VARIABLES: &[&str] = &["environ[", "environ.get(", "getenv(", "process.env.", "process.env["];
const ENVIRONMENT: &[&str] = &[
    "dict(os.environ)",
    "str(os.environ)",
    "dumps(os.environ)",
    "os.environ.copy()",
    "json=os.environ)",
    "data=os.environ)",
    "stringify(process.env)",
];
const CLIPBOARD: &[&str] = &["pyperclip.paste(", "clipboard.readText(", "clipboardy.read"];
const MACHINE: &[&str] = &["gethostname(", "getuser(", "getlogin(", "platform.uname(", "os.hostname(", "os.userInfo("];
/// Calls whose result contains their input. Any other call stops the taint of a single secret.
const PROPAGATORS: &str = "str bytes dict list get getenv encode decode strip trim format join replace dumps stringify \
                        from toString read text b64encode urlsafe_b64encode b32encode b64decode hexlify hex btoa atob \
                        quote urlencode encodeURIComponent URLSearchParams Request compile";
/// Arguments that log a client in, or that stay on this machine.
const NOT_SENT: &[&str] = &["headers", "auth", "cert", "env"];
/// How many lines one statement may take.
const MAX_LINES: usize = 16;
/// A longer statement is minified code, in which adjacent expressions are unrelated.
const MAX_STATEMENT_LEN: usize = 4000;
/// Bounds the kinds of private data that a value inherits from one variable.
const MAX_DATA: usize = 16;

/// What is known of an expression or a variable.
#[derive(Clone, Default)]
struct Value {
    data: BTreeSet<PrivateData>,
    is_encoded: bool,
    address: Option<Destination>,
    code: Option<Code>,
}

/// The capabilities of a program, in the order of its statements.
pub fn of_code(text: &str) -> Vec<Capability> {
    of_parts(text, std::slice::from_ref(&(0..text.len())))
}

/// Reads some parts of a text as one program.
pub fn of_parts(text: &str, parts: &[Range<usize>]) -> Vec<Capability> {
    let mut variables = BTreeMap::new();
    let mut found = Vec::new();
    for range in parts.iter().flat_map(|part| statements(text, part.clone())).filter(|it| it.len() <= MAX_STATEMENT_LEN)
    {
        let (name, expression) = assignment(&text[range.clone()]);
        let expression = without_logins(expression);
        let mut value = Value::of(&expression);
        let mut actions: Vec<_> = value.data.iter().cloned().map(Action::Reads).collect();
        names(&expression).filter_map(|name| variables.get(name)).for_each(|other| value.absorb(other));
        value.is_encoded |= encoded_parts(&expression).any(|part| {
            !Value::of(part).data.is_empty()
                || names(part).filter_map(|name| variables.get(name)).any(|it| !it.data.is_empty())
        });
        actions.extend(act(&expression, &value));
        found.extend(actions.into_iter().map(|action| Capability { action, range: range.clone() }));
        if let Some(name) = name {
            // An item or a field adds to what the variable holds.
            let mut value = value.result_of(&expression);
            let base = name.split(['[', '.']).next().unwrap_or(name);
            variables.get(base).filter(|_| base != name).into_iter().for_each(|old| value.absorb(old));
            if base != "self" && base != "this" {
                variables.insert(base, value);
            }
        }
    }
    found
}

fn act(expression: &str, value: &Value) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut channel = has(expression, REQUESTS).then_some(Channel::Request);
    channel = channel.or(has(expression, LOOKUPS).then_some(Channel::Dns));
    if has(expression, SPAWNS) {
        let script = Script::parse(&literals(expression).collect::<Vec<_>>().join(" "));
        channel = channel.or(script.commands().into_iter().find_map(shell::channel));
        actions.extend(script.commands().into_iter().filter_map(effects::of));
    }
    if let Some(channel) = channel {
        actions.extend(value.address.clone().map(Action::Contacts));
        let (to, is_encoded) = (&value.address, value.is_encoded);
        let send =
            |data: &PrivateData| Action::Sends(Transfer { data: data.clone(), to: to.clone(), channel, is_encoded });
        actions.extend(value.data.iter().map(send));
    }
    let evaluates = calls(expression).any(|(name, is_method)| !is_method && matches!(name, "eval" | "exec"));
    if evaluates {
        actions.extend(value.download(expression).or(value.code.clone()).map(Action::Runs));
    }
    actions
}

impl Value {
    /// What an expression holds, apart from its variables.
    fn of(expression: &str) -> Self {
        let mut value = Self::default();
        for (markers, data) in [
            (ENVIRONMENT, PrivateData::Environment),
            (CLIPBOARD, PrivateData::Clipboard),
            (MACHINE, PrivateData::Machine),
        ] {
            value.data.extend(has(expression, markers).then_some(data));
        }
        let lookups = VARIABLES.iter().flat_map(|marker| expression.split(marker).skip(1));
        let names = lookups.filter_map(|rest| rest.trim_start_matches(['"', '\'']).split(|it| !is_in_name(it)).next());
        value.data.extend(names.filter_map(PrivateData::in_variable));
        if has(expression, READS) {
            value.data.extend(literals(expression).filter_map(PrivateData::in_file));
        }
        let is_bare_host = has(expression, LOOKUPS) || has(expression, SPAWNS);
        value.address =
            literals(expression).filter(|it| is_bare_host || it.contains("://")).find_map(Destination::find);
        if has(expression, DECODES) {
            let mut decoded = literals(expression).filter(|it| it.len() > 8).filter_map(decode::base64);
            if let Some(text) = decoded.find_map(|bytes| String::from_utf8(bytes).ok()) {
                let hidden = Destination::find(&text).map(|to| Destination { is_hidden: true, ..to });
                (value.address, value.code) = (hidden.or(value.address), Some(Code::Decoded));
            }
        } else if literals(expression).any(is_hidden_temporary) {
            value.code = Some(Code::HiddenTemporary);
        }
        value
    }

    fn absorb(&mut self, other: &Self) {
        self.data.extend(other.data.iter().take(MAX_DATA).cloned());
        self.is_encoded |= other.is_encoded && !other.data.is_empty();
        self.address = self.address.take().or_else(|| other.address.clone());
        self.code = self.code.take().or_else(|| other.code.clone());
    }

    fn download(&self, expression: &str) -> Option<Code> {
        self.address.clone().filter(|_| has(expression, REQUESTS) && !expression.contains(".json(")).map(Code::Download)
    }

    /// The taint that remains in the result of the expression's calls.
    fn result_of(mut self, expression: &str) -> Self {
        if has(expression, REQUESTS) {
            let is_metadata = self.address.as_ref().is_some_and(Destination::gives_cloud_credentials);
            let data = is_metadata.then_some(PrivateData::Keys).into_iter().collect();
            return Self { data, code: self.download(expression), ..Self::default() };
        }
        if expression.contains("Authorization") {
            return Self { address: self.address, ..Self::default() };
        }
        let is_source = [READS, CLIPBOARD, MACHINE].iter().any(|markers| has(expression, markers));
        if !is_source && calls(expression).any(|(name, _)| !PROPAGATORS.split(' ').any(|known| known == name)) {
            self.data.retain(PrivateData::is_store);
            (self.address, self.code) = (None, None);
        }
        self
    }
}

fn has(code: &str, markers: &[&str]) -> bool {
    markers.iter().any(|marker| code.contains(marker))
}

/// Splits into lines, but keeps a multi-line call or collection whole.
fn statements(text: &str, block: Range<usize>) -> Vec<Range<usize>> {
    let mut statements: Vec<Range<usize>> = Vec::new();
    let (mut depth, mut length, mut goes_on, mut is_collection) = (0, 0, false, false);
    for (offset, line) in layout::lines(&text[block.clone()]) {
        let code = line.trim();
        if code.is_empty() || code.starts_with(['#', '/']) {
            continue;
        }
        let end = block.start + offset + line.trim_end().len();
        match statements.last_mut() {
            Some(last) if goes_on && length < MAX_LINES => (last.end, length) = (end, length + 1),
            _ => {
                statements.push(end - code.len()..end);
                (depth, length, is_collection) = (0, 1, code.ends_with("= {") || code.ends_with("= ["));
            }
        }
        let (open, close): (&[char], &[char]) =
            if is_collection { (&['(', '{', '['], &[')', '}', ']']) } else { (&['('], &[')']) };
        depth = (depth + code.matches(open).count()).saturating_sub(code.matches(close).count());
        goes_on = depth > 0 || code.ends_with('\\');
    }
    statements
}

/// What a statement assigns to, and the rest of it.
fn assignment(statement: &str) -> (Option<&str>, &str) {
    if let Some((expression, name)) = statement.strip_prefix("with ").and_then(|rest| rest.rsplit_once(" as ")) {
        return (name.split(|it| !is_in_name(it)).next(), expression);
    }
    match statement.split_once('=') {
        Some((target, rest))
            if !target.contains('(') && !target.ends_with(['!', '<', '>']) && !rest.starts_with('=') =>
        {
            let target = target.split(':').next().unwrap_or(target).trim_end_matches([' ', '+']);
            (target.rsplit(' ').next(), rest)
        }
        _ => (None, statement),
    }
}

/// Leaves out the arguments of [`NOT_SENT`], each up to the comma or the bracket that ends it.
fn without_logins(expression: &str) -> String {
    let mut kept = String::new();
    let mut skipped_depth = None;
    for (at, character) in expression.char_indices() {
        let is_start = |name: &&str| {
            expression[at..].strip_prefix(name).is_some_and(|rest| rest.starts_with(['=', ':', ',', ' ']))
                && kept.trim_end().ends_with(['(', ',', '{'])
        };
        skipped_depth = match (skipped_depth, character) {
            (None, _) => NOT_SENT.iter().any(is_start).then_some(0),
            (Some(0), ',' | ')' | '}' | ']') => None,
            (Some(depth), '(' | '{' | '[') => Some(depth + 1),
            (Some(depth), ')' | '}' | ']') => Some(depth - 1),
            (depth, _) => depth,
        };
        kept.extend(skipped_depth.is_none().then_some(character));
    }
    kept
}

/// What an expression encodes: the argument of a function, or the text that a method is called on.
fn encoded_parts(expression: &str) -> impl Iterator<Item = &str> {
    let arguments = ENCODERS.iter().flat_map(move |call| expression.split(call).skip(1));
    let receivers = ENCODING_METHODS.iter().filter_map(move |call| expression.split_once(call));
    // The value is named before the first bracket that closes.
    arguments
        .filter_map(|rest| rest.split_inclusive(')').next())
        .chain(receivers.filter_map(|(before, _)| before.rsplit([',', ':']).next()))
}

/// The segments of an expression, each with whether it is the inside of a string.
fn pieces(mut rest: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let quote = Some(rest.chars().next()?).filter(|it| ['"', '\'', '`'].contains(it));
        let piece;
        (piece, rest) = match quote {
            Some(quote) => rest[1..].split_once(quote).unwrap_or((&rest[1..], "")),
            None => rest.split_at(rest.find(['"', '\'', '`']).unwrap_or(rest.len())),
        };
        Some((piece, quote.is_some()))
    })
}

fn literals(expression: &str) -> impl Iterator<Item = &str> {
    pieces(expression).filter(|&(_, is_string)| is_string).map(|(text, _)| text)
}

/// The variables that an expression uses, in a string's braces too. Fields and the names of arguments are not.
fn names(expression: &str) -> impl Iterator<Item = &str> {
    let code = pieces(expression).flat_map(|(text, is_string)| {
        let slots = text.split('{').skip(1).filter_map(|rest| rest.split('}').next()).filter(move |_| is_string);
        slots.chain((!is_string).then_some(text))
    });
    let tokens = code.flat_map(|code| code.split_inclusive(|it| !is_in_name(it) && it != '.'));
    tokens.filter(|token| !token.ends_with(['=', ':'])).filter_map(|token| token.split(|it| !is_in_name(it)).next())
}

/// The name of each function that is called, and whether it is a method.
fn calls(expression: &str) -> impl Iterator<Item = (&str, bool)> {
    let code = pieces(expression).filter(|&(_, is_string)| !is_string);
    code.flat_map(|(code, _)| code.split_inclusive('(')).filter_map(|start| {
        let start = start.strip_suffix('(')?;
        let before = start.trim_end_matches(is_in_name);
        Some((&start[before.len()..], before.ends_with('.'))).filter(|(name, _)| !name.is_empty())
    })
}
