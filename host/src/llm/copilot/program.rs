//! Runs the `copilot` program, and exchanges JSON-RPC messages with it over its standard streams.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

const NAME: &str = "copilot";
/// What npm installs on Windows.
const BATCH_FILE: &str = "copilot.cmd";
const ARGUMENTS: &[&str] = &[
    "--server",
    "--stdio",
    "--no-auto-update",
    "--disable-builtin-mcps",
    "--no-custom-instructions",
    "--no-remote-export",
    "--log-level=none",
];
/// The program's first start unpacks it.
const ANSWER_TIME: Duration = Duration::from_secs(120);
const EXIT_TIME: Duration = Duration::from_secs(5);
const METHOD_NOT_FOUND: i32 = -32601;

pub struct Program {
    child: Child,
    links: Arc<Mutex<Links>>,
    /// Holds the empty folder in which the program runs, and its sessions' state.
    folder: TempDir,
}

/// Where messages go. It is emptied when either side ends, which wakes all who wait.
#[derive(Default)]
struct Links {
    input: Option<mpsc::Sender<Value>>,
    last_id: u64,
    responses: HashMap<u64, UnboundedSender<Value>>,
    sessions: HashMap<String, UnboundedSender<Value>>,
}

impl Program {
    pub fn start(configure: impl Fn(&mut Command)) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("agentsec-").tempdir()?;
        let empty = folder.path().join("empty");
        std::fs::create_dir(&empty)?;
        let spawn = |name| {
            let mut command = Command::new(name);
            command.args(ARGUMENTS).current_dir(&empty);
            // What it prints there may quote a key.
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
            // Ctrl-C is for agentsec, which then ends the program.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
            configure(&mut command);
            command.spawn()
        };
        let mut child = spawn(NAME).or_else(|error| if cfg!(windows) { spawn(BATCH_FILE) } else { Err(error) })?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;

        let (input, outgoing) = mpsc::channel::<Value>();
        thread::spawn(move || {
            let mut bodies = outgoing.iter().map(|message| message.to_string());
            bodies.try_for_each(|body| {
                stdin.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            })
        });
        let links = Arc::new(Mutex::new(Links { input: Some(input), ..Links::default() }));
        let shared = Arc::clone(&links);
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while let Some(message) = read_message(&mut stdout) {
                lock(&shared).route(message);
            }
            *lock(&shared) = Links::default();
        });
        Ok(Self { child, links, folder })
    }

    pub fn state_folder(&self) -> String {
        self.folder.path().join("state").to_string_lossy().into_owned()
    }

    /// The response, with its `result` or `error`. `None` if the program has ended, or hangs.
    pub async fn call(&self, method: &str, parameters: Value) -> Option<Value> {
        tokio::time::timeout(ANSWER_TIME, self.send(method, parameters).recv()).await.ok()?
    }

    /// Gives the channel on which the response will come.
    pub fn send(&self, method: &str, parameters: Value) -> UnboundedReceiver<Value> {
        let (sender, receiver) = unbounded_channel();
        let links = &mut *lock(&self.links);
        links.last_id += 1;
        if links.write(json!({"jsonrpc": "2.0", "id": links.last_id, "method": method, "params": parameters})) {
            links.responses.insert(links.last_id, sender);
        }
        receiver
    }

    /// A session's events, from now on.
    pub fn subscribe(&self, session: &str) -> UnboundedReceiver<Value> {
        let (sender, receiver) = unbounded_channel();
        lock(&self.links).sessions.insert(session.to_owned(), sender);
        receiver
    }
}

/// It is asked to end by closing its input, since to kill npm's launcher would leave the program itself running.
impl Drop for Program {
    fn drop(&mut self) {
        *lock(&self.links) = Links::default();
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < EXIT_TIME {
            thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Links {
    fn write(&self, message: Value) -> bool {
        self.input.as_ref().is_some_and(|input| input.send(message).is_ok())
    }

    fn route(&mut self, mut message: Value) {
        match (message["method"].as_str(), message.get("id")) {
            (None, Some(id)) => {
                if let Some(caller) = id.as_u64().and_then(|id| self.responses.remove(&id)) {
                    let _ = caller.send(message);
                }
            }
            // The program is granted nothing that it asks for.
            (Some(_), Some(id)) => {
                let error = json!({"code": METHOD_NOT_FOUND, "message": "not supported"});
                self.write(json!({"jsonrpc": "2.0", "id": id, "error": error}));
            }
            (Some("session.event"), None) => {
                if let Some(session) = message["params"]["sessionId"].as_str().and_then(|id| self.sessions.get(id)) {
                    let _ = session.send(message["params"]["event"].take());
                }
            }
            _ => {}
        }
    }
}

fn lock(links: &Mutex<Links>) -> MutexGuard<'_, Links> {
    links.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A message is headers, an empty line, and as much JSON as its `Content-Length` says.
fn read_message(stream: &mut impl BufRead) -> Option<Value> {
    let mut lines = stream.lines().map_while(Result::ok);
    let length = lines.find_map(|line| line.strip_prefix("Content-Length:")?.trim().parse().ok())?;
    lines.find(String::is_empty)?;
    serde_json::from_reader(stream.take(length)).ok()
}
