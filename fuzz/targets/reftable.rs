//! One table of a repository that keeps its refs in reftables.

#![no_main]

use std::fs;

use agentsec_fuzz::host::FOLDER;
use agentsec_fuzz::refs::Refs;

/// The length of a version 1 table's footer.
const FOOTER: usize = 68;

thread_local! {
    static REPOSITORY: gix::Repository = {
        gix::init_bare(&*FOLDER).unwrap();
        let config = "[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\nrefStorage = reftable\n";
        fs::write(FOLDER.join("config"), config).unwrap();
        fs::create_dir(FOLDER.join("reftable")).unwrap();
        fs::write(FOLDER.join("reftable/tables.list"), "table\n").unwrap();
        gix::open_opts(&*FOLDER, gix::open::Options::isolated()).unwrap()
    };
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // Every mutation of the footer would fail its checksum.
    let mut table = input.to_vec();
    if let Some(footer) = table.last_chunk_mut::<FOOTER>() {
        let (fields, checksum) = footer.split_at_mut(FOOTER - 4);
        checksum.copy_from_slice(&crc32fast::hash(fields).to_be_bytes());
    }
    REPOSITORY.with(|git| {
        fs::write(FOLDER.join("reftable/table"), table).unwrap();
        if let Ok(refs) = Refs::open(git) {
            let _ = (refs.head(), refs.tips(), refs.commit("main~1"));
        }
    });
});
