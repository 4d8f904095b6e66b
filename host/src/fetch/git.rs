//! Asks a git server for one commit without its history, in version 0 of the smart HTTP protocol, which all speak.
//!
//! ```text
//! GET  info/refs?service=git-upload-pack  ->  a line "ID NAME" for each ref; the first also lists capabilities
//! POST git-upload-pack: want ID, deepen 1  ->  a pack, in lines that each start with the byte 1
//! ```

use anyhow::{Context, Result, anyhow, bail, ensure};
use gix::ObjectId;
use gix::bstr::ByteSlice;
use gix::protocol::transport::packetline::decode::{Stream, streaming};
use reqwest::header::CONTENT_TYPE;
use url::Url;

use super::https::{Https, successful};
use crate::config::Download;

/// Some hosts serve git at a project's own address only to a client whose name starts so.
const AGENT: (&str, &str) = ("user-agent", concat!("git/agentsec-", env!("CARGO_PKG_VERSION")));
const ADVERTISEMENT: &str = "application/x-git-upload-pack-advertisement";
const REQUEST: &str = "application/x-git-upload-pack-request";
const RESULT: &str = "application/x-git-upload-pack-result";
const SIDE_BAND: &str = "side-band-64k";
/// Each is asked for if the server offers it.
const CAPABILITIES: [&str; 6] =
    [SIDE_BAND, "multi_ack_detailed", "no-progress", "object-format=sha256", "ofs-delta", "shallow"];
const GARBLED: &str = "the server's answer is damaged or cut short; try again, or clone it and scan the folder";

pub struct Repository<'a> {
    https: &'a Https<'a>,
    upload_pack: Url,
    advertisement: Vec<u8>,
}

impl<'a> Repository<'a> {
    /// The inner error says why the address is not that of a repository.
    pub async fn discover(https: &'a Https<'a>, address: &Url) -> Result<Result<Self>> {
        let mut url = address.clone();
        url.set_path(&format!("{}/info/refs", address.path().trim_end_matches('/')));
        url.query_pairs_mut().append_pair("service", "git-upload-pack");
        let response = match successful(https.get(url, &[AGENT]).await?) {
            Ok(response) => response,
            Err(error) => return Ok(Err(error)),
        };
        let content_type = response.headers().get(CONTENT_TYPE);
        if !content_type.is_some_and(|it| it.as_bytes().starts_with(ADVERTISEMENT.as_bytes())) {
            return Ok(Err(anyhow!("the server does not speak git's smart HTTP protocol there; check the URL")));
        }
        // A repository that has moved is asked at its new address.
        let mut upload_pack = response.url().join("../git-upload-pack")?;
        upload_pack.set_query(address.query().filter(|_| upload_pack.origin() == address.origin()));
        let mut advertisement = Vec::new();
        https.read(response, &mut advertisement).await?;
        Ok(Ok(Self { https, upload_pack, advertisement }))
    }

    /// With no `revision`, that of the default branch.
    pub async fn commit(self, revision: Option<&str>) -> Result<Download> {
        let (wanted, id) = self.resolve(revision)?;
        let capabilities = self.capabilities();
        ensure!(capabilities.contains(&SIDE_BAND), "the git server is too old; clone it, and scan the folder");
        let depth = if capabilities.contains(&"shallow") { line("deepen 1") } else { String::new() };
        let body = format!("{}{depth}0000{}", line(&format!("want {wanted} {}", capabilities.join(" "))), line("done"));

        let headers = [AGENT, ("content-type", REQUEST), ("accept", RESULT)];
        let mut answer = Vec::new();
        self.https.read(successful(self.https.post(&self.upload_pack, &headers, body).await?)?, &mut answer).await?;
        let mut pack = Vec::new();
        for line in lines(&answer) {
            match line? {
                [1, data @ ..] => pack.extend_from_slice(data),
                [3, ..] | [b'E', b'R', b'R', ..] => {
                    bail!("the server will not send commit {id}; name a branch or a tag after `#`")
                }
                _ => {}
            }
        }
        ensure!(!pack.is_empty(), GARBLED);
        Ok(Download::Commit { id, pack })
    }

    /// The object to ask for, and its commit. They differ for an annotated tag.
    fn resolve(&self, revision: Option<&str>) -> Result<(ObjectId, ObjectId)> {
        let Some(revision) = revision else {
            let head = self.find("HEAD")?.context("it has no default branch; name a branch or a tag after `#`")?;
            return Ok((head, head));
        };
        // A whole id comes first, so that a branch of that name cannot stand in for the commit.
        if let Ok(id) = ObjectId::from_hex(revision.as_bytes()) {
            return Ok((id, id));
        }
        for prefix in ["", "refs/", "refs/tags/", "refs/heads/"] {
            if let Some(id) = self.find(&format!("{prefix}{revision}"))? {
                return Ok((id, self.find(&format!("{prefix}{revision}^{{}}"))?.unwrap_or(id)));
            }
        }
        bail!("it has no branch or tag `{revision}`; check the name after `#`, or give a commit's whole id")
    }

    fn find(&self, name: &str) -> Result<Option<ObjectId>> {
        for line in lines(&self.advertisement) {
            let entry = line?.split_str("\0").next().and_then(|entry| entry.trim_end().split_once_str(" "));
            if let Some((id, _)) = entry.filter(|(_, own)| *own == name.as_bytes()) {
                return ObjectId::from_hex(id).ok().context(GARBLED).map(Some);
            }
        }
        Ok(None)
    }

    fn capabilities(&self) -> Vec<&'static str> {
        let offered = lines(&self.advertisement).find_map(|line| Some(line.ok()?.split_once_str("\0")?.1));
        let is_offered = |name: &&str| offered.unwrap_or_default().fields().any(|it| it == name.as_bytes());
        CAPABILITIES.into_iter().filter(is_offered).collect()
    }
}

fn line(text: &str) -> String {
    format!("{:04x}{text}\n", text.len() + "0000\n".len())
}

/// The data of each line. One that only ends a section is empty. An error is the last item.
fn lines(mut bytes: &[u8]) -> impl Iterator<Item = Result<&[u8]>> {
    std::iter::from_fn(move || {
        let rest = Some(std::mem::take(&mut bytes)).filter(|rest| !rest.is_empty())?;
        let Ok(Stream::Complete { line, bytes_consumed }) = streaming(rest) else { return Some(Err(anyhow!(GARBLED))) };
        bytes = &rest[bytes_consumed..];
        Some(Ok(line.as_slice().unwrap_or_default()))
    })
}
