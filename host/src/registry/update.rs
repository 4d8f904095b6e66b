//! Finds the next version of what `plugins.toml` pins, and removes what it no longer needs.

use std::path::Path;

use anyhow::{Result, ensure};
use oci_client::Reference;

use super::address::Address;
use super::document::{Document, Section, list, set};
use super::{Addition, Registry, release};
use crate::config::{AddArgs, PluginSpec};
use crate::findings::Details;

impl Registry<'_> {
    /// Pins the newest version, in a document that is not yet saved. `old` is `None` if it can no longer be read.
    pub async fn update(&self, name: &str, source: &str, old: Option<&Details>, file: &Path) -> Result<Addition> {
        let mut document = Document::read(file)?;
        if document.section_of(name) == Some(Section::Plugins) {
            // With no `read`, a plugin gets what it asks for, and the new version may ask for more.
            let table = document.table(Section::Plugins, name)?;
            if !table.contains_key("read") {
                let asked = if let Some(Details::Plugin(old)) = old { &old.asks_to_read[..] } else { &[] };
                set(table, "read", list(asked));
            }
        }
        // A server that withholds the old version must not get a lower one past the check below.
        let signed = document.section_of(name).and_then(|section| document.text(section, name, "signed"));
        let earlier = signed.or(old.map(|old| old.about().release()));
        let address = self.newest(Address::parse(source)?).await?;
        let (source, name) = (address.to_string(), Some(name.to_owned()));
        let addition = self.pin(document, &AddArgs { source, name, replace: true, ..AddArgs::default() }, file).await?;

        if let Some(earlier) = earlier.filter(|_| addition.is_new_content) {
            let new = &addition.candidate.about;
            let is_republished = new.release() == earlier && !matches!(address, Address::File(_));
            ensure!(
                release::follows(new, &earlier) && !is_republished,
                "{address} now has {}, which is no later version of {earlier}; if you trust it, run \
                 `agentsec plugin add --replace`",
                new.release()
            );
        }
        Ok(addition)
    }

    /// Any other address than a version's tag is read again as it is.
    async fn newest(&self, address: Address) -> Result<Address> {
        let Address::Oci(reference) = &address else { return Ok(address) };
        let is_open = release::names_version(reference) && reference.digest().is_none();
        let Some(current) = reference.tag().filter(|_| is_open) else { return Ok(address) };
        self.check_reachable(&address)?;
        let tags = self.oci(reference)?.tags().await?;
        let tag = release::newest(current, &tags).map_or(current, String::as_str).to_owned();
        Ok(Address::Oci(Reference::with_tag(reference.registry().to_owned(), reference.repository().to_owned(), tag)))
    }
}

/// Takes out the tables, all or none. The files that they name stay.
pub fn remove(names: &[String], file: &Path) -> Result<()> {
    let mut document = Document::read(file)?;
    for name in names {
        ensure!(
            PluginSpec::builtin(name).is_err()
                || document.text(Section::Plugins, name, "source").is_some_and(|it| it != "builtin"),
            "`{name}` is built in; to switch it off, write `enabled = false` in its table"
        );
        ensure!(document.remove(name), "{} has no `{name}`; check the name, or pass `--plugins`", file.display());
    }
    document.write(file)
}
