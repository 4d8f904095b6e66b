//! Everything that a plugin can ask of the host. Each answer is checked against its grants here.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
use wasmtime::component::ResourceTable;
use wasmtime_wasi::p2::pipe::MemoryOutputPipe;
use wasmtime_wasi::{FsPerms, WasiCtx, WasiCtxView, WasiView};

use super::Grants;
use super::bindings::agentsec::plugin::diagnostics::{self, Level};
use super::bindings::agentsec::plugin::files::{self, Error};
use super::bindings::agentsec::plugin::{facts, http, types};
use super::limits::{self, MemoryBudget};
use super::reads::{Read, Reads};
use crate::config::Limits;
use crate::findings::SkipReason;
use crate::source::{DataGrant, FileId, Globs, ReadError, Source};

const MAX_RULE_ID: usize = 256;
const MAX_RULES_TIMED: usize = 100_000;

/// Gives a file's text with its secrets blanked out, or `None` if it must be withheld.
pub type Mask = Box<dyn FnMut(FileId, &str) -> Option<String> + Send>;

/// What one call of `link` is given.
#[derive(Default)]
pub struct Part {
    pub name: String,
    /// By path, in order.
    pub facts: Vec<(String, Arc<[u8]>)>,
    /// The path and the text of a file that is linked alone, and that the target may have in another version or not at all.
    pub lone_file: Option<(String, String)>,
}

/// The host's side of one instance.
pub struct State {
    pub(super) grants: Arc<Grants>,
    wasi: WasiCtx,
    handles: ResourceTable,
    pub stdio: MemoryOutputPipe,
    pub memory: MemoryBudget,
    pub call: Call,
    /// How long a call may take.
    pub time: Duration,
    /// Empty outside `link`.
    pub part: Part,
    /// While it is set, the target's text is read through it.
    pub mask: Option<Mask>,
    /// While it is set, it takes in all that is read from data grants.
    pub data_read: Option<Sha256>,
}

/// What the host knows of the latest call.
pub struct Call {
    pub started: Instant,
    /// The rule that the plugin last said it was running.
    pub rule: Option<String>,
    rule_started: Instant,
    /// The rules that it ran before that one.
    rule_times: Vec<(String, Duration)>,
    /// The last error that it logged, which explains a panic.
    pub last_error: Option<String>,
    /// Kept only under `--verbose`.
    pub log: String,
    pub reads: Reads,
    /// What the engine could not analyse for it.
    pub gaps: Vec<types::Gap>,
    /// How long it waited for the engine.
    pub excused: Duration,
}

/// How long a call took, and each stretch of it that the plugin charged to a rule.
pub struct CallTime {
    pub whole: Duration,
    pub rules: Vec<(String, Duration)>,
}

impl Call {
    pub fn begin() -> Self {
        let (started, (rule, rule_times, last_error, log, gaps, excused)) = (Instant::now(), Default::default());
        Self {
            started,
            rule,
            rule_started: started,
            rule_times,
            last_error,
            log,
            reads: Reads::default(),
            gaps,
            excused,
        }
    }

    /// No more than `most` in all, or a plugin could ask for ever.
    pub fn excuse(&mut self, wait: Duration, most: Duration) {
        self.excused = (self.excused + wait).min(most);
    }

    pub fn take_time(&mut self) -> CallTime {
        self.enter(None);
        CallTime { whole: self.started.elapsed(), rules: std::mem::take(&mut self.rule_times) }
    }

    fn enter(&mut self, rule: Option<String>) {
        let now = Instant::now();
        let time = now - std::mem::replace(&mut self.rule_started, now);
        let left = std::mem::replace(&mut self.rule, rule).filter(|_| self.rule_times.len() < MAX_RULES_TIMED);
        self.rule_times.extend(left.map(|left| (left, time)));
    }
}

impl State {
    /// WASI gets no arguments, environment, input or sockets.
    pub fn new(grants: Arc<Grants>, limits: Limits) -> wasmtime::Result<Self> {
        let stdio = MemoryOutputPipe::new(limits::STDIO_BYTES);
        let mut wasi = WasiCtx::builder();
        wasi.allow_tcp(false).allow_udp(false).allow_ip_name_lookup(false).stdout(stdio.clone()).stderr(stdio.clone());
        for (name, grant) in grants.data.iter() {
            // A preopen can't filter, so a lone file's folder is not one.
            if let [folder] = grant.paths.as_slice()
                && folder.is_dir()
            {
                wasi.preopened_dir(folder, format!("/data/{name}"), FsPerms::ReadOnly)?;
            }
        }
        let mut handles = ResourceTable::new();
        handles.set_max_capacity(limits::HANDLES);
        let memory = MemoryBudget::new(limits.memory.0);
        Ok(Self {
            wasi: wasi.build(),
            grants,
            handles,
            stdio,
            memory,
            call: Call::begin(),
            time: limits.time,
            part: Part::default(),
            mask: None,
            data_read: None,
        })
    }

    /// The grant is checked first, so that a plugin can't learn what exists beyond it.
    fn file(&mut self, path: &str) -> Result<(Arc<Source>, FileId), Error> {
        let escapes = path.starts_with('/') || path.split('/').any(|name| name == "..");
        let read = self.grants.read.as_ref().filter(|(_, globs)| !escapes && globs.matches(path));
        let Some((source, _)) = read else {
            self.grants.overreached.store(true, Ordering::Relaxed);
            self.call.reads.add_opaque();
            return Err(Error::Denied);
        };
        let mut sources = [source].into_iter().chain(&self.grants.root_settings);
        sources.find_map(|source| Some((source.clone(), source.find(path)?))).ok_or(Error::NotFound)
    }

    fn data(&mut self, grant: &str) -> Result<&DataGrant, Error> {
        self.call.reads.add_opaque();
        self.grants.data.get(grant).ok_or(Error::Denied)
    }

    fn masked(&mut self, file: FileId, text: String) -> Result<String, Error> {
        let Some(mask) = &mut self.mask else { return Ok(text) };
        // Masking calls another instance, which can't be done from within this one's call on the same thread.
        std::thread::scope(|scope| scope.spawn(|| mask(file, &text)).join()).ok().flatten().ok_or(Error::Io)
    }

    fn note_read<T: AsRef<[u8]>>(&mut self, data: T) -> T {
        if let Some(digest) = &mut self.data_read {
            digest.update((data.as_ref().len() as u64).to_le_bytes());
            digest.update(&data);
        }
        data
    }
}

impl files::Host for State {
    fn glob(&mut self, pattern: String) -> Result<Vec<String>, Error> {
        self.call.reads.add(Read::Glob(pattern.clone()));
        let wanted = Globs::new([pattern]).map_err(|_| Error::Invalid)?;
        self.grants.read.as_ref().ok_or(Error::Denied)?;
        Ok(self.grants.list(&wanted))
    }

    fn read_text(&mut self, path: String) -> Result<String, Error> {
        if let Some((_, text)) = self.part.lone_file.as_ref().filter(|(own, _)| *own == path) {
            return Ok(text.clone());
        }
        self.call.reads.add(Read::Text(path.clone()));
        let (source, file) = self.file(&path)?;
        let text = source.read_text(file)?;
        self.masked(file, text)
    }

    fn read_bytes(&mut self, path: String) -> Result<Vec<u8>, Error> {
        self.call.reads.add_opaque();
        let (source, file) = self.file(&path)?;
        let bytes = source.read_bytes(file)?;
        let Some(text) = self.mask.as_ref().and_then(|_| source.read_text(file).ok()) else { return Ok(bytes) };
        let masked = self.masked(file, text.clone())?;
        Ok(if masked == text { bytes } else { masked.into_bytes() })
    }

    fn glob_data(&mut self, grant: String, pattern: String) -> Result<Vec<(String, u64)>, Error> {
        let wanted = Globs::new([pattern]).map_err(|_| Error::Invalid)?;
        let files = self.data(&grant)?.files().filter(|(path, _)| wanted.matches(path));
        Ok(files.map(|(path, file)| (path.clone(), file.size)).collect())
    }

    fn read_data(&mut self, grant: String, path: String, offset: u64, length: u32) -> Result<Vec<u8>, Error> {
        let bytes = self.data(&grant)?.find(&path).ok_or(Error::NotFound)?.read_at(offset, length)?;
        Ok(self.note_read(bytes))
    }

    fn read_data_text(&mut self, grant: String, path: String) -> Result<String, Error> {
        let text = self.data(&grant)?.find(&path).ok_or(Error::NotFound)?.read_text()?;
        Ok(self.note_read(text))
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Skipped(SkipReason::Oversized) => Self::TooLarge,
            ReadError::Skipped(_) | ReadError::Opaque(_) => Self::NotText,
            ReadError::Io(_) | ReadError::Edited => Self::Io,
        }
    }
}

impl diagnostics::Host for State {
    /// A message is kept whole or not at all, since half of a secret would not be recognised.
    fn log(&mut self, level: Level, message: String) {
        if tracing::enabled!(tracing::Level::DEBUG) && self.call.log.len() + message.len() < limits::LOG_BYTES {
            self.call.log.extend([message.as_str(), "\n"]);
        }
        if level == Level::Error && message.len() < limits::LOG_BYTES {
            self.call.last_error = Some(message);
        }
    }

    fn enter_rule(&mut self, id: String) {
        self.call.enter(Some(id).filter(|id| (1..=MAX_RULE_ID).contains(&id.len())));
    }
}

impl http::Host for State {
    async fn send(&mut self, request: http::Request) -> Result<http::Response, http::Error> {
        self.call.reads.add_opaque();
        self.grants.network.clone().ok_or(http::Error::Denied)?.send(request).await
    }
}

impl facts::Host for State {
    fn fetch(&mut self) -> Vec<facts::FileFacts> {
        let facts = self.part.facts.iter();
        facts.map(|(path, bytes)| facts::FileFacts { path: path.clone(), bytes: bytes.to_vec() }).collect()
    }
}

impl types::Host for State {}

impl WasiView for State {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        self.call.reads.add_opaque();
        WasiCtxView { ctx: &mut self.wasi, table: &mut self.handles }
    }
}
