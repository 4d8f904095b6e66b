//! The report as one page that needs no network. The templates escape every value, and the page's policy lets no
//! script or style run but its own.

mod excerpt;
mod page;
mod scan;

use std::fmt;

use askama::filters::{Escaper, Html};

pub use self::excerpt::Listing;
pub use self::page::Page;
pub use self::scan::write;
use super::prose;

/// How the templates write a value: as text, in which nothing hides or reorders other text. `askama.toml` names it.
#[derive(Debug, Clone, Copy)]
pub struct Inert;

impl Escaper for Inert {
    fn write_escaped_str<W: fmt::Write>(&self, out: W, text: &str) -> fmt::Result {
        Html.write_escaped_str(out, &prose::inert(text))
    }
}
