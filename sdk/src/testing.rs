//! In-memory files, for unit tests that run natively. Each test's thread has its own.
//!
//! ```
//! agentsec_sdk::testing::add_file("src/app.py", "import db");
//! assert_eq!(agentsec_sdk::files::glob("**/*.py")?, ["src/app.py"]);
//! # Ok::<_, agentsec_sdk::Error>(())
//! ```

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::{Plan, Plugin, Result, Setup};

/// Files by grant and path. The target is the grant with no name.
type Files = BTreeMap<(String, String), Vec<u8>>;
const TARGET: &str = "";

thread_local! {
    static FILES: RefCell<Files> = RefCell::default();
}

/// Puts a file in the target.
pub fn add_file(path: &str, content: impl Into<Vec<u8>>) {
    add_data(TARGET, path, content);
}

/// Puts a file in a data grant.
pub fn add_data(grant: &str, path: &str, content: impl Into<Vec<u8>>) {
    FILES.with_borrow_mut(|files| files.insert((grant.to_owned(), path.to_owned()), content.into()));
}

/// Prepares and starts a plugin, as the host does.
pub fn start<P: Plugin>(setup: &Setup) -> Result<(P, Plan)> {
    let plan = P::prepare(setup)?;
    Ok((P::start(setup, &plan.state)?, plan))
}

/// The host's imports, served from memory.
pub(crate) mod host {
    use super::{FILES, TARGET};
    use crate::analysis::{self, Caller, Hit, Route};
    use crate::diagnostics::Level;
    use crate::files::Error;

    pub fn log(level: Level, message: &str) {
        eprintln!("{level:?}: {message}");
    }

    pub fn enter_rule(_id: &str) {}

    pub fn matches(_rule: &str) -> Result<Vec<Hit>, analysis::Error> {
        Err(analysis::Error::Denied)
    }

    pub fn routes() -> Result<Vec<Route>, analysis::Error> {
        Err(analysis::Error::Denied)
    }

    pub fn callers(_path: &str, _name: &str) -> Result<Vec<Caller>, analysis::Error> {
        Err(analysis::Error::Denied)
    }

    pub fn glob(pattern: &str) -> Result<Vec<String>, Error> {
        Ok(glob_data(TARGET, pattern)?.into_iter().map(|(path, _)| path).collect())
    }

    pub fn read_text(path: &str) -> Result<String, Error> {
        read_data_text(TARGET, path)
    }

    pub fn read_bytes(path: &str) -> Result<Vec<u8>, Error> {
        read_data(TARGET, path, 0, u32::MAX)
    }

    pub fn glob_data(grant: &str, pattern: &str) -> Result<Vec<(String, u64)>, Error> {
        let glob = globset::GlobBuilder::new(pattern).literal_separator(true).build();
        let glob = glob.map_err(|_| Error::Invalid)?.compile_matcher();
        Ok(FILES.with_borrow(|files| {
            let matching = files.iter().filter(|((name, path), _)| name == grant && glob.is_match(path));
            matching.map(|((_, path), bytes)| (path.clone(), bytes.len() as u64)).collect()
        }))
    }

    pub fn read_data(grant: &str, path: &str, offset: u64, length: u32) -> Result<Vec<u8>, Error> {
        FILES.with_borrow(|files| {
            let bytes = files.get(&(grant.to_owned(), path.to_owned())).ok_or(Error::NotFound)?;
            Ok(bytes.iter().skip(offset as usize).take(length as usize).copied().collect())
        })
    }

    pub fn read_data_text(grant: &str, path: &str) -> Result<String, Error> {
        String::from_utf8(read_data(grant, path, 0, u32::MAX)?).map_err(|_| Error::NotText)
    }
}
