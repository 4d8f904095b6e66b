//! Pins a plugin or a pack in `plugins.toml`, with what it may read spelt out.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::TableLike;

use super::address::Address;
use super::document::{Document, Section, list, set};
use super::{Candidate, Content, Registry, release, signing};
use crate::config::{AddArgs, PluginSpec, is_name};
use crate::findings::Provenance;
use crate::source::Globs;

/// Files whose whole purpose is to hold credentials.
#[rustfmt::skip]
const CREDENTIAL_FILES: &[&str] = &[
    "!**/{.env,.env.*,*.env,.envrc}",
    "!**/*.{pem,key,p8,p12,pfx,jks,keystore,ppk,kdbx,gpg,ovpn}",
    "!**/id_{rsa,dsa,ecdsa,ed25519}*",
    "!**/.{npmrc,yarnrc.yml,pypirc,netrc,pgpass,my.cnf,htpasswd,git-credentials,dockercfg,s3cfg,vault-token}",
    "!**/.{ssh,aws,azure,gnupg,kube,docker}/**",
    "!**/{_netrc,kubeconfig,credentials,auth.json}",
    "!**/{credentials,secrets,secret}.{json,yaml,yml,toml,ini,xml,properties}",
    "!**/{service-account,service_account,client_secret}*.json",
    "!**/*.{tfvars,tfvars.json,tfstate,tfstate.backup}",
];

/// What `plugin add` is about to write.
pub struct Addition {
    document: Document,
    pub name: String,
    pub source: String,
    pub candidate: Candidate,
    pub provenance: Provenance,
    /// Its digest is not the one that was pinned before.
    pub is_new_content: bool,
    pub read: Vec<String>,
    /// What the new version asks to read beyond the earlier grant.
    pub requested: Vec<String>,
    /// The earlier entry had a network grant, which does not pass to new code.
    pub revoked_network: bool,
}

/// What a plugin asks to read, less the credential files.
pub fn default_grant(asked: &[String]) -> Vec<String> {
    let withheld = CREDENTIAL_FILES.iter().filter(|_| !asked.is_empty()).map(|&glob| glob.to_owned());
    asked.iter().cloned().chain(withheld).collect()
}

impl Addition {
    pub fn save(&self, file: &Path) -> Result<()> {
        self.document.write(file)
    }
}

impl Registry<'_> {
    pub async fn add(&self, args: &AddArgs, file: &Path) -> Result<Addition> {
        self.pin(Document::read(file)?, args, file).await
    }

    pub(super) async fn pin(&self, mut document: Document, args: &AddArgs, file: &Path) -> Result<Addition> {
        let typed_key = args.key.as_deref().map(signing::public_key).transpose()?;
        let candidate = self.examine(&args.source, args.sha256.as_deref()).await?;
        let section = if matches!(candidate.content, Content::Pack(_)) { Section::Packs } else { Section::Plugins };
        let name = args.name.as_ref().unwrap_or(&candidate.about.name).clone();
        ensure!(is_name(&name), "the name is not up to 32 letters, digits, `-` and single `_`; pass `--name`");
        ensure!(PluginSpec::builtin(&name).is_err(), "`{name}` is a built-in plugin's name; pass another `--name`");
        if let Some(earlier) = document.section_of(&name) {
            let file = file.display();
            ensure!(args.replace, "{file} already has `{name}`; pass `--replace`, or another `--name`");
            ensure!(earlier == section, "a plugin and a pack cannot replace each other; first remove `{name}`");
        }
        let address = Address::parse(&args.source)?;
        // A key that was required stays so.
        let provenance = match typed_key.or(document.text(section, &name, "public_key")) {
            Some(key) => self.verify(&args.source, &candidate, key).await?,
            None => Provenance::default(),
        };
        if let Some(earlier) = document.text(section, &name, "signed").filter(|_| args.sha256.is_none()) {
            check_successor(&earlier, &candidate, &address)?;
        }
        let source = match address {
            Address::File(path) => from_folder_of(file, &path)?,
            remote => remote.to_string(),
        };

        let pinned = document.text(section, &name, "sha256").unwrap_or_default();
        let is_new_content = !pinned.to_ascii_lowercase().ends_with(&candidate.sha256);
        let table = document.table(section, &name)?;
        // A new version does not get more by asking for more.
        let earlier = globs(table, "read").filter(|_| args.read.is_empty() && !args.read_credentials);
        let asked = if args.read.is_empty() { candidate.reads() } else { &args.read };
        let is_kept = earlier.is_some();
        let read = earlier.unwrap_or_else(|| if args.read_credentials { asked.to_vec() } else { default_grant(asked) });
        ensure!(section == Section::Plugins || read.is_empty(), "a pack reads nothing; leave out `--read`");
        Globs::new(&read).context("what it is to read cannot be granted; pass `--read`")?;

        let requested = if is_kept { self.requested(table, file, candidate.reads(), &read).await } else { Vec::new() };
        let revoked_network = is_new_content && table.remove("network").is_some();
        set(table, "source", &source);
        set(table, "sha256", &candidate.sha256);
        let Provenance { origin, key, signed, signature } = &provenance;
        for (key, value) in [("origin", origin), ("public_key", key), ("signed", signed), ("signature", signature)] {
            match value {
                Some(value) => set(table, key, value),
                None => drop(table.remove(key)),
            }
        }
        if !is_kept && section == Section::Plugins {
            set(table, "read", list(&read));
        }
        if requested.is_empty() {
            table.remove("requested");
        } else {
            set(table, "requested", list(&requested));
        }
        Ok(Addition { document, name, source, candidate, provenance, is_new_content, read, requested, revoked_network })
    }

    /// The globs that a new version asks for, and on which the user has not decided. They have on those that the
    /// earlier version asked for, if that can still be had.
    async fn requested(&self, earlier: &dyn TableLike, file: &Path, asked: &[String], read: &[String]) -> Vec<String> {
        let text = |key| earlier.get(key).and_then(|item| item.as_str());
        let mut decided = Vec::new();
        if let Some((source, sha256)) = text("source").zip(text("sha256")) {
            let place = if source.contains("://") { source.into() } else { file.with_file_name("").join(source) };
            let old = self.examine(&place.to_string_lossy(), Some(sha256)).await;
            decided = old.map(|old| old.reads().to_vec()).unwrap_or_default();
        }
        let undecided = globs(earlier, "requested").unwrap_or_default();
        decided.retain(|glob| !undecided.contains(glob));
        let is_granted = |glob: &String| glob.starts_with('!') || read.iter().any(|own| own == glob || own == "**");
        asked.iter().filter(|glob| !is_granted(glob) && !decided.contains(glob)).cloned().collect()
    }
}

/// A server could offer anything else that the key has signed. An older version must be asked for by its tag.
fn check_successor(earlier: &str, candidate: &Candidate, address: &Address) -> Result<()> {
    let is_chosen = matches!(address, Address::Oci(reference) if release::names_version(reference));
    ensure!(
        release::follows(&candidate.about, earlier)
            || is_chosen && release::version_of(&candidate.about, earlier).is_some(),
        "{address} has {}, which is no later version of {earlier}; if you want it, run \
         `agentsec plugin add --replace` with `--sha256 {}`",
        candidate.about.release(),
        candidate.sha256
    );
    Ok(())
}

fn globs(table: &dyn TableLike, key: &str) -> Option<Vec<String>> {
    Some(table.get(key)?.as_array()?.iter().filter_map(|glob| glob.as_str()).map(str::to_owned).collect())
}

/// The way from a file's folder to a path.
fn from_folder_of(file: &Path, path: &Path) -> Result<String> {
    let folder = std::path::absolute(file)?.with_file_name("").canonicalize();
    let folder = folder.with_context(|| format!("the folder of {} cannot be opened", file.display()))?;
    let path = path.canonicalize()?;
    let way = folder.ancestors().enumerate().find_map(|(steps, above)| {
        let start: PathBuf = if steps == 0 { ".".into() } else { std::iter::repeat_n("..", steps).collect() };
        Some(start.join(path.strip_prefix(above).ok()?))
    });
    let way = way.unwrap_or(path);
    Ok(way.to_str().context("the path is not UTF-8; rename it")?.replace(std::path::MAIN_SEPARATOR, "/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_grant_leaves_out_credentials_and_no_source() {
        let grant = Globs::new(default_grant(&["**".to_owned()])).unwrap();
        for path in [".env", "a/.env.local", "tls/a.key", "id_rsa", ".aws/config", "a/.npmrc", "prod.tfvars"] {
            assert!(!grant.matches(path), "{path}");
        }
        for path in ["src/env.py", "src/secrets.rs", "credentials/mod.rs", "keys.js", "Dockerfile"] {
            assert!(grant.matches(path), "{path}");
        }
    }
}
