//! The read-only tools that every workflow gives a model. None has a shell, writes or the network.

mod code;
mod files;
mod plugins;
mod references;
mod text;

use std::sync::Arc;

use anyhow::{Result, ensure};

pub use self::code::describe_route;
use self::files::Files;
pub use self::files::FilesRead;
pub use self::text::{all_numbered, listing, paged, quoted, shortened};
use super::Tool;
use crate::findings::Report;
use crate::navigation::Navigator;
use crate::scan::Scanner;
use crate::skills::Skills;

/// The file tools, the map, the skills, and each plugin as tools.
pub struct Toolbox {
    scanner: Scanner,
    pub navigator: Navigator,
    /// Those that every conversation can share.
    shared: Vec<Tool>,
}

impl Toolbox {
    /// Tells the report of any tool that cannot be offered.
    pub async fn new(scanner: &Scanner, skills: &Arc<Skills>, report: &mut Report) -> Self {
        let shared = references::tools(skills).into_iter().chain(plugins::tools(scanner, report).await).collect();
        Self { scanner: scanner.clone(), navigator: Navigator::new(scanner), shared }
    }

    /// The tools for one conversation, which note in `read` the files that they show it.
    pub fn tools(&self, read: &FilesRead) -> Vec<Tool> {
        let mut tools = Files::new(self.scanner.clone(), read.clone()).tools();
        tools.extend(code::tools(&self.navigator));
        tools.extend(self.shared.iter().cloned());
        tools
    }
}

/// The masked text of a file that a model named, and may have made up.
pub async fn read_named(scanner: &Scanner, path: &str) -> Result<String> {
    let exists = scanner.files().any(|file| file == path);
    ensure!(exists, "`{path}` is not a file of the project; use a path that you were shown, or call `search_files`");
    scanner.read_masked(path).await
}

/// A path as the scan spells it. It is only ever looked up in the scan's list of files, never opened.
pub fn relative(path: &str) -> &str {
    path.trim_start_matches("./")
}
