//! The trait that a plugin implements.

use crate::{File, FileFacts, Indexed, Linked, Manifest, Outcome, Plan, Result, Setup, Tool};

/// A scanner. Only [`manifest`](Self::manifest) has no default.
///
/// The host calls `prepare` once per scan. Then, in each of many instances, it calls `start` once and
/// the other methods in any order, so a result must not depend on earlier calls.
///
/// This one reads a granted file once, and hands it to every instance:
///
/// ```
/// use agentsec_sdk::{File, Finding, Manifest, Outcome, Plan, Plugin, Result, Rule, Setup, Severity, files, testing};
///
/// #[derive(Default)]
/// struct RetiredHosts(String);
///
/// impl Plugin for RetiredHosts {
///     fn manifest() -> Manifest {
///         Manifest::new("retired-hosts", "1.0.0", "Finds hosts that we gave up").reads(["**"]).data("policy")
///     }
///
///     fn prepare(_: &Setup) -> Result<Plan> {
///         let hosts = files::read_data_text("policy", "hosts.txt")?;
///         let rule = Rule::new("retired-host", "Retired host", Severity::Medium);
///         Ok(Plan::new(["**"]).rules([rule]).state(hosts.into_bytes()))
///     }
///
///     fn start(_: &Setup, state: &[u8]) -> Result<Self> {
///         Ok(Self(str::from_utf8(state)?.to_owned()))
///     }
///
///     fn scan_file(&self, file: &File) -> Result<Outcome> {
///         let found = self.0.split_whitespace().flat_map(|host| file.text.match_indices(host));
///         let spans = found.map(|(at, host)| file.span(at..at + host.len()));
///         Ok(spans.map(|span| Finding::new("retired-host", "Anyone could register it.", span)).collect())
///     }
/// }
///
/// testing::add_data("policy", "hosts.txt", "old.example.com");
/// let (plugin, _) = testing::start::<RetiredHosts>(&Setup::default())?;
/// assert_eq!(plugin.scan_file(&File::new("a.sh", "curl old.example.com"))?.findings.len(), 1);
/// # Ok::<_, agentsec_sdk::Error>(())
/// ```
pub trait Plugin: Default + 'static {
    /// What the plugin is and what it asks to read. Nothing can be read yet.
    fn manifest() -> Manifest;

    /// Chooses the files to scan and declares the rules. An error is the user's mistake: it stops the
    /// scan with exit code 2, so name the place and the remedy.
    fn prepare(_setup: &Setup) -> Result<Plan> {
        Ok(Plan::new(Self::manifest().reads))
    }

    /// Makes one instance. `state` is what `prepare` passed to [`Plan::state`].
    fn start(_setup: &Setup, _state: &[u8]) -> Result<Self> {
        Ok(Self::default())
    }

    /// Scans one file. An error marks the file as failed, and the scan as incomplete.
    fn scan_file(&self, _file: &File) -> Result<Outcome> {
        Ok(Outcome::default())
    }

    /// Takes the place of `scan_file` if the plan [`links`](Plan::links). The result may come from a cache, so it
    /// must depend only on the file, the hints and the set-up. `hints` is sorted, and empty at first.
    fn index_file(&self, file: &File, _hints: &[String]) -> Result<Indexed> {
        Ok(Indexed { outcome: self.scan_file(file)?, facts: Vec::new() })
    }

    /// Analyses one part of the whole program. `facts` is what `index_file` gave for that part, sorted by path.
    fn link(&self, _part: &str, _facts: Vec<FileFacts>) -> Result<Linked> {
        Ok(Linked::Done(Outcome::default()))
    }

    /// Makes cheap checks about the project as a whole, once per scan.
    fn scan_project(&self) -> Result<Outcome> {
        Ok(Outcome::default())
    }

    /// What a model may call, besides the scan itself.
    fn tools() -> Vec<Tool<Self>> {
        Vec::new()
    }
}
