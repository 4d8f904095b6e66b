//! The messages of git's smart protocol, with no I/O.
//!
//! gix decodes the pkt-lines, the side bands and the capabilities. Its parser of refs comes only with its whole client,
//! which runs credential helpers.

use anyhow::{Context, Result, anyhow, bail, ensure};
use gix::ObjectId;
use gix::bstr::ByteSlice;
use gix::protocol::transport::client::Capabilities;
use gix::protocol::transport::packetline::decode::{Stream, streaming};
use gix::protocol::transport::packetline::{BandRef, PacketLineRef};

const SIDE_BAND: &str = "side-band-64k";
/// Each is requested if the server offers it.
const CAPABILITIES: [&str; 6] =
    [SIDE_BAND, "multi_ack_detailed", "no-progress", "object-format=sha256", "ofs-delta", "shallow"];
const DAMAGED: &str = "the server's answer is damaged or cut short; try again, or clone it and scan the folder";

/// A server's list of refs and capabilities.
pub struct Advertisement<'a> {
    bytes: &'a [u8],
    /// Those of [`CAPABILITIES`] that the server offers.
    capabilities: Vec<&'static str>,
}

impl<'a> Advertisement<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut offered = None;
        for line in lines(bytes) {
            let line = line?.as_slice().unwrap_or_default().trim_end();
            if offered.is_none() && line.contains(&0) {
                offered = Some(Capabilities::from_bytes(line).ok().context(DAMAGED)?.0);
            }
        }
        let is_offered = |wanted: &&str| {
            offered.as_ref().is_some_and(|offered| match wanted.split_once('=') {
                Some((name, value)) => offered.capability(name).and_then(|it| it.supports(value)) == Some(true),
                None => offered.contains(wanted),
            })
        };
        Ok(Self { bytes, capabilities: CAPABILITIES.into_iter().filter(is_offered).collect() })
    }

    /// The commit that `revision` names, and the body of the request for it.
    pub fn request(&self, revision: Option<&str>) -> Result<(ObjectId, String)> {
        let (wanted, commit) = self.resolve(revision)?;
        ensure!(self.capabilities.contains(&SIDE_BAND), "the git server is too old; clone it, and scan the folder");
        let want = pkt_line(&format!("want {wanted} {}", self.capabilities.join(" ")));
        let depth = if self.capabilities.contains(&"shallow") { pkt_line("deepen 1") } else { String::new() };
        Ok((commit, format!("{want}{depth}0000{}", pkt_line("done"))))
    }

    /// The object to ask for, and its commit. They differ for an annotated tag.
    fn resolve(&self, revision: Option<&str>) -> Result<(ObjectId, ObjectId)> {
        let Some(revision) = revision else {
            let head = self.find("HEAD")?.context("it has no default branch; name a branch or a tag after `#`")?;
            return Ok((head, head));
        };
        // A whole id comes first, so that a branch of that name cannot be substituted for the commit.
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
        let lines = lines(self.bytes).filter_map(|line| line.ok()?.as_slice());
        let mut refs = lines.filter_map(|line| line.split_str("\0").next()?.trim_end().split_once_str(" "));
        let found = refs.find(|(_, own)| *own == name.as_bytes());
        found.map(|(id, _)| ObjectId::from_hex(id).ok().context(DAMAGED)).transpose()
    }
}

/// Joins the data band of the answer to a request for `commit`.
pub fn read_pack(answer: &[u8], commit: ObjectId) -> Result<Vec<u8>> {
    let mut pack = Vec::new();
    for line in lines(answer) {
        let line = line?;
        let band = line.decode_band().ok();
        let is_refusal = matches!(band, Some(BandRef::Error(_))) || line.check_error().is_some();
        ensure!(!is_refusal, "the server will not send commit {commit}; name a branch or a tag after `#`");
        if let Some(BandRef::Data(data)) = band {
            pack.extend_from_slice(data);
        }
    }
    ensure!(!pack.is_empty(), DAMAGED);
    Ok(pack)
}

fn pkt_line(text: &str) -> String {
    format!("{:04x}{text}\n", text.len() + "0000\n".len())
}

/// An error is the last item.
fn lines(mut bytes: &[u8]) -> impl Iterator<Item = Result<PacketLineRef<'_>>> {
    std::iter::from_fn(move || {
        let rest = Some(std::mem::take(&mut bytes)).filter(|rest| !rest.is_empty())?;
        let Ok(Stream::Complete { line, bytes_consumed }) = streaming(rest) else { return Some(Err(anyhow!(DAMAGED))) };
        bytes = &rest[bytes_consumed..];
        Some(Ok(line))
    })
}
