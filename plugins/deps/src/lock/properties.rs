//! Fills in a build file's properties, as Maven's `${name}` and MSBuild's `$(Name)`.

/// Of properties in one value, since they may refer to each other without end.
const MAX_EXPANSIONS: usize = 32;
const MAX_VALUE_BYTES: usize = 1024;

/// Some text, and the file that has it.
#[derive(Clone)]
pub struct Setting {
    pub text: String,
    pub path: String,
}

impl Setting {
    pub fn new(text: &str, path: &str) -> Self {
        Self { text: text.to_owned(), path: path.to_owned() }
    }

    /// Stops at a property that is not known. The path becomes that of the last property that was filled in.
    pub fn expand<'a>(mut self, [open, close]: [&str; 2], property: impl Fn(&str) -> Option<&'a Self>) -> Self {
        for _ in 0..MAX_EXPANSIONS {
            let Some((before, rest)) = self.text.split_once(open) else { break };
            let Some((name, after)) = rest.split_once(close) else { break };
            let Some(known) = property(name).filter(|it| self.text.len() + it.text.len() <= MAX_VALUE_BYTES) else {
                break;
            };
            self = Self { text: [before, &known.text, after].concat(), path: known.path.clone() };
        }
        self
    }
}
