//! An agent's bundle, with its pack, deltas, commits and trees.
//!
//! Mutation cannot get past zlib and SHA-1, so an input that is not a bundle itself describes one:
//!
//! ```text
//! Bhello|T100644 a.txt\0@0|Ctree $1\n...|R0<delta>|H$2 refs/heads/main
//! ```
//!
//! A letter gives each part's type. `@N` is the id of part N, and `$N` is that id in hex.

#![no_main]

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use gix::ObjectId;
use gix::hash::Kind::Sha1;
use gix::odb::pack::data::entry::Header;
use gix::odb::pack::data::{Version, header};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let bundle = if input.starts_with(b"#") { input.to_vec() } else { build(input) };
    agentsec_fuzz::host::list_artifact("aw.bundle", &bundle);
});

fn build(input: &[u8]) -> Vec<u8> {
    let (mut head, mut pack, mut ids) = (b"# v2 git bundle\n".to_vec(), vec![0; header::SIZE], Vec::new());
    let mut previous = 0;
    for part in input.split(|byte| *byte == b'|') {
        let (header, body) = match part {
            [b'B', body @ ..] => (Header::Blob, body),
            [b'T', body @ ..] => (Header::Tree, body),
            [b'C', body @ ..] => (Header::Commit, body),
            [b'G', body @ ..] => (Header::Tag, body),
            [b'O', body @ ..] => (Header::OfsDelta { base_distance: (pack.len() - previous) as u64 }, body),
            [b'R', base, body @ ..] => (Header::RefDelta { base_id: id(&ids, *base) }, body),
            _ => {
                head.extend(expand(part.get(1..).unwrap_or_default(), &ids).iter().chain(b"\n"));
                continue;
            }
        };
        let body = expand(body, &ids);
        ids.push(gix::objs::compute_hash(Sha1, header.as_kind().unwrap_or(gix::objs::Kind::Blob), &body).unwrap());
        previous = pack.len();
        header.write_to(body.len() as u64, &mut pack).unwrap();
        let mut encoder = ZlibEncoder::new(&mut pack, Compression::none());
        encoder.write_all(&body).unwrap();
        encoder.finish().unwrap();
    }
    pack[..header::SIZE].copy_from_slice(&header::encode(Version::V2, ids.len() as u32));
    let mut hasher = gix::hash::hasher(Sha1);
    hasher.update(&pack);
    [&head, &b"\n"[..], &pack, hasher.try_finalize().unwrap().as_bytes()].concat()
}

fn expand(mut text: &[u8], ids: &[ObjectId]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(&byte) = text.split_off_first() {
        let mut next_id = || id(ids, text.split_off_first().copied().unwrap_or_default());
        match byte {
            b'@' => bytes.extend(next_id().as_bytes()),
            b'$' => bytes.extend(next_id().to_string().bytes()),
            _ => bytes.push(byte),
        }
    }
    bytes
}

/// A part that is not there yet stands for a missing object.
fn id(ids: &[ObjectId], digit: u8) -> ObjectId {
    ids.get(usize::from(digit.wrapping_sub(b'0'))).copied().unwrap_or(ObjectId::Sha1([digit; 20]))
}
