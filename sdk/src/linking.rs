//! The records of a plugin that works in two phases: it indexes each file, and then links the whole program.

pub use crate::bindings::agentsec::plugin::facts::FileFacts;
pub use crate::bindings::exports::agentsec::plugin::linker::{Indexed, Linked, Request};
use crate::{Outcome, Plan};

#[allow(clippy::derivable_impls, reason = "the record is generated from the WIT")]
impl Default for Indexed {
    fn default() -> Self {
        Self { outcome: Outcome::default(), facts: Vec::new() }
    }
}

impl Plan {
    /// Has the host call [`index_file`](crate::Plugin::index_file) in place of `scan_file`, and then
    /// [`link`](crate::Plugin::link) for each part that got facts.
    ///
    /// ```
    /// use agentsec_sdk::{File, FileFacts, Gap, Indexed, Linked, Manifest, Outcome, Plan, Plugin, Result, Setup};
    ///
    /// #[derive(Default)]
    /// struct OneMain;
    ///
    /// impl Plugin for OneMain {
    ///     fn manifest() -> Manifest {
    ///         Manifest::new("one-main", "1.0.0", "Checks that there is one entry point").reads(["**/*.c"])
    ///     }
    ///
    ///     fn prepare(_: &Setup) -> Result<Plan> {
    ///         Ok(Plan::new(["**/*.c"]).links())
    ///     }
    ///
    ///     fn index_file(&self, file: &File, _hints: &[String]) -> Result<Indexed> {
    ///         let facts = file.text.contains("int main(").then(|| ("c".to_owned(), Vec::new()));
    ///         Ok(Indexed { facts: facts.into_iter().collect(), ..Indexed::default() })
    ///     }
    ///
    ///     fn link(&self, _part: &str, facts: Vec<FileFacts>) -> Result<Linked> {
    ///         let gaps = facts.into_iter().skip(1).map(|file| Gap::new("a second entry point").path(file.path));
    ///         Ok(Linked::Done(Outcome { gaps: gaps.collect(), ..Outcome::default() }))
    ///     }
    /// }
    ///
    /// let indexed = OneMain.index_file(&File::new("a.c", "int main() {}"), &[])?;
    /// assert_eq!(indexed.facts.len(), 1);
    /// # Ok::<_, agentsec_sdk::Error>(())
    /// ```
    pub fn links(mut self) -> Self {
        self.properties.push(("links".to_owned(), String::new()));
        self
    }

    /// Lets the host skip [`scan_file`](crate::Plugin::scan_file) for a file that was clean when it last had this
    /// text. The result must depend only on the file and the set-up. [`links`](Self::links) implies it.
    pub fn cached(mut self) -> Self {
        self.properties.push(("cached".to_owned(), String::new()));
        self
    }
}
