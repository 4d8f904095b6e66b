//! A git server's list of refs, and its answer to the request for a commit.

#![no_main]

use agentsec_fuzz::protocol::{Advertisement, read_pack};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(advertisement) = Advertisement::parse(input) {
        for (_, request) in [None, Some("v1")].into_iter().flat_map(|revision| advertisement.request(revision)) {
            let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b" \n-_=".contains(&byte);
            assert!(request.bytes().all(is_plain), "the server's text is in the request: {request:?}");
        }
    }
    if let Ok(pack) = read_pack(input, gix::hash::Kind::Sha1.null()) {
        assert!((1..input.len()).contains(&pack.len()));
    }
});
