//! The report as one page that needs no network. The templates escape every value, and the page's policy lets no
//! script or style run but its own.

mod assets;
mod entry;
mod excerpt;
mod page;
mod scan;

use std::fmt;

use askama::filters::{Escaper, Html};

pub use self::assets::Assets;
pub use self::excerpt::Listing;
pub use self::page::Page;
pub use self::scan::{Verdict, VerdictRow, write, write_page};
use super::prose;

/// How the templates write a value: as text, in which nothing hides or reorders other text. `askama.toml` names it.
#[derive(Debug, Clone, Copy)]
pub struct Inert;

impl Escaper for Inert {
    fn write_escaped_str<W: fmt::Write>(&self, mut out: W, text: &str) -> fmt::Result {
        for (index, part) in prose::inert(text).split("::").enumerate() {
            // A CI runner obeys a line that starts with two colons.
            out.write_str(if index == 0 { "" } else { "&#58;:" })?;
            Html.write_escaped_str(&mut out, part)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_no_markup_no_command_and_hides_nothing() {
        let mut out = String::new();
        Inert.write_escaped_str(&mut out, "<b a=\"'&\n:::error::\u{202e}##[x]").unwrap();
        assert_eq!(out, "&#60;b a=&#34;&#39;&#38;\n&#58;::error&#58;:\\u{202e}##\\u{5b}x]");
    }
}
