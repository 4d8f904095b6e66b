//! Says what the Python or JavaScript on a command line does, as in `node -e` and `python -c`.

use agentsec_formats::shell::{Command, is_in_name};

const REQUESTS: &[&str] = &[
    "urlopen(",
    "urlretrieve(",
    "requests.get(",
    "requests.post(",
    "requests.put(",
    "httpx.get(",
    "httpx.post(",
    "httpconnection(",
    "httpsconnection(",
    "gethostbyname(",
    "getaddrinfo(",
    "fetch(",
    ".request(",
    "http').get(",
    "https').get(",
    "http.get(",
    "https.get(",
    "dns').lookup(",
    "dns').resolve",
    "dns.lookup(",
    "dns.resolve",
];
/// The modules with which code can neither serve a client nor start something that does.
const INERT_MODULES: &str = "os sys json base64 binascii codecs zlib hashlib platform pathlib time re socket ssl \
                             urllib http https requests httpx fs path dns crypto util getpass";
/// Calls that read a client's requests, or start other code.
const SERVES: &[&str] = &["stdin", "input(", "read(0", "sync(0", "open(0", "exec", "eval", "spawn", "system(", "popen"];
const ENVIRONMENTS: &[&str] = &["process.env", "environ", "getenv"];
const SECRET_WORDS: &[&str] = &["token", "secret", "password", "passwd", "key", "credentials"];

/// In lower case, with one kind of quote.
pub struct Code(String);

impl Code {
    pub fn of(command: &Command) -> Option<Self> {
        let switches: &[&str] = match command.program.as_str() {
            "python" | "py" => &["-c"],
            "node" | "bun" | "deno" => &["-e", "--eval", "-p", "--print", "eval"],
            _ => return None,
        };
        let arguments = command.arguments();
        // After a script or a module, the switches are its own.
        let at =
            arguments.iter().position(|word| switches.contains(word) || *word == "-m" || !word.starts_with('-'))?;
        let code = arguments.get(at + 1).filter(|_| switches.contains(&arguments[at]))?;
        Some(Self(code.to_ascii_lowercase().replace(['"', '`'], "'").replace("'node:", "'")))
    }

    pub fn makes_request(&self) -> bool {
        REQUESTS.iter().any(|call| self.0.contains(call))
    }

    /// Whether it turns the whole environment into data. Handing it to a child process does not count.
    pub fn dumps_environment(&self) -> bool {
        let is_converted = |before: &str| {
            let before = before.trim_end_matches("os.").trim_end_matches("__import__('os').");
            ["stringify(", "dumps(", "dict(", "str(", "repr(", "urlencode(", "urlsearchparams(", "json=", "data="]
                .iter()
                .any(|call| before.strip_suffix(call).is_some_and(|rest| !rest.ends_with("env=")))
        };
        self.environments().any(|(before, after)| is_converted(before) && after.starts_with([')', ',']))
    }

    /// Whether it reads a variable that is named like a credential.
    pub fn reads_secret(&self) -> bool {
        self.environments().any(|(_, after)| {
            let mut names = after.split(|c| !is_in_name(c)).filter(|name| !matches!(*name, "" | "get"));
            names.next().is_some_and(|name| name.split('_').any(|word| SECRET_WORDS.contains(&word)))
        })
    }

    /// Whether it could answer a client, by itself or through what it loads.
    pub fn may_serve(&self) -> bool {
        let is_inert = |module: &str| INERT_MODULES.split(' ').any(|it| Some(it) == module.split(['.', '/']).next());
        SERVES.iter().any(|marker| self.0.contains(marker)) || !self.modules().into_iter().all(is_inert)
    }

    /// The text before and after each mention of the environment.
    fn environments(&self) -> impl Iterator<Item = (&str, &str)> {
        let mentions = ENVIRONMENTS.iter().flat_map(|name| self.0.match_indices(name));
        mentions.map(|(at, name)| (&self.0[..at], &self.0[at + name.len()..]))
    }

    fn modules(&self) -> Vec<&str> {
        let mut modules = Vec::new();
        for loader in ["require(", "import(", "__import__("] {
            modules.extend(self.0.split(loader).skip(1).filter_map(|rest| rest.split(')').next()));
        }
        for statement in self.0.split([';', '\n']).map(str::trim) {
            if statement.starts_with("from ") || statement.starts_with("import") && statement.contains("from ") {
                modules.extend(statement.split("from ").nth(1).and_then(|rest| rest.split_whitespace().next()));
            } else if let Some(names) = statement.strip_prefix("import ") {
                modules.extend(names.split(',').filter_map(|name| name.split_whitespace().next()));
            }
        }
        modules.into_iter().map(|module| module.trim_matches(['\'', ' '])).collect()
    }
}
