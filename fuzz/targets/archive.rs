//! A zip, a tar or a tar.gz.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // Nearly every mutation of a tar's header would fail its checksum.
    let mut archive = input.to_vec();
    for block in archive.chunks_exact_mut(512).filter(|block| block[257..].starts_with(b"ustar")) {
        let mut header = tar::Header::from_byte_slice(block).clone();
        header.set_cksum();
        block.copy_from_slice(header.as_bytes());
    }
    agentsec_fuzz::host::list_archive(&archive);
});
