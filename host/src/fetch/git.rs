//! Fetches one commit without its history, by version 0 of git's smart HTTP protocol, which every server supports.
//!
//! ```text
//! GET  info/refs?service=git-upload-pack  ->  a line "ID NAME" for each ref; the first also lists capabilities
//! POST git-upload-pack: want ID, deepen 1  ->  a pack, in lines that each start with the byte 1
//! ```

use anyhow::{Result, anyhow};
use reqwest::header::CONTENT_TYPE;
use url::Url;

use super::https::{Https, successful};
use super::protocol::{self, Advertisement};
use crate::config::Download;

/// Some hosts serve git at a URL without `.git` only if the user agent starts with `git/`.
const AGENT: (&str, &str) = ("user-agent", concat!("git/agentsec-", env!("CARGO_PKG_VERSION")));
const ADVERTISEMENT: &str = "application/x-git-upload-pack-advertisement";
const REQUEST: &str = "application/x-git-upload-pack-request";
const RESULT: &str = "application/x-git-upload-pack-result";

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

    /// Without a `revision`, fetches the default branch.
    pub async fn commit(self, revision: Option<&str>) -> Result<Download> {
        let (id, body) = Advertisement::parse(&self.advertisement)?.request(revision)?;
        let headers = [AGENT, ("content-type", REQUEST), ("accept", RESULT)];
        let mut answer = Vec::new();
        self.https.read(successful(self.https.post(&self.upload_pack, &headers, body).await?)?, &mut answer).await?;
        Ok(Download::Commit { id, pack: protocol::read_pack(&answer, id)? })
    }
}
