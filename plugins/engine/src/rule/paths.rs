//! The `paths` of a rule, whose globs read as they do in `.gitignore`.

use globset::{Error, Glob, GlobBuilder, GlobSet};

pub struct PathFilter {
    include: GlobSet,
    exclude: GlobSet,
}

impl PathFilter {
    pub fn new(include: &[String], exclude: &[String]) -> Result<Self, Error> {
        Ok(Self { include: GlobSet::new(parse(include)?)?, exclude: GlobSet::new(parse(exclude)?)? })
    }

    /// Validates the globs, which is far cheaper than building a filter.
    pub fn check(written: &[String]) -> Result<(), Error> {
        parse(written).map(drop)
    }

    /// Converts `.gitignore` patterns to globs. A trailing `/` matches only folders. Any other `/` anchors the pattern
    /// at the target's root.
    pub fn globs(written: &[String]) -> impl Iterator<Item = String> {
        written.iter().flat_map(|written| {
            let glob = written.trim_end_matches('/');
            let depth = if glob.contains('/') { "" } else { "**/" };
            let glob = glob.trim_start_matches("./").trim_start_matches('/');
            let glob = format!("{depth}{}", glob.replace('{', "[{]").replace('}', "[}]"));
            [format!("{glob}/**")].into_iter().chain((!written.ends_with('/')).then_some(glob))
        })
    }

    pub fn accepts(&self, path: &str) -> bool {
        (self.include.is_empty() || self.include.is_match(path))
            && (self.exclude.is_empty() || !self.exclude.is_match(path))
    }
}

fn parse(written: &[String]) -> Result<Vec<Glob>, Error> {
    let parse = |glob: String| GlobBuilder::new(&glob).literal_separator(true).backslash_escape(true).build();
    PathFilter::globs(written).map(parse).collect()
}
