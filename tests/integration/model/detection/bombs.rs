//! Small patches and bundles that would take hours or gigabytes without a limit. None gets a safe verdict unread.
//! The same trees are also tried as a repository's history.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use gix::ObjectId;
use gix::hash::Kind::Sha1;
use gix::objs::Kind;
use gix::odb::pack::data::entry::Header;
use gix::odb::pack::data::{Version, header};

use super::changes::git;
use super::*;
use crate::support::leak;

const TOO_MUCH_WORK: &str = "take over 2 GiB of unpacking and comparing";

#[derive(Default)]
struct Bundle {
    entries: Vec<u8>,
    count: u32,
}

impl Bundle {
    fn entry(&mut self, header: Header, bytes: &[u8]) {
        header.write_to(bytes.len() as u64, &mut self.entries).unwrap();
        let mut encoder = ZlibEncoder::new(&mut self.entries, Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap();
        self.count += 1;
    }

    fn add(&mut self, header: Header, bytes: &[u8]) -> ObjectId {
        self.entry(header, bytes);
        gix::objs::compute_hash(Sha1, header.as_kind().unwrap(), bytes).unwrap()
    }

    /// Lists one object under `count` names, each of at least `width` bytes.
    fn tree(&mut self, mode: &str, id: ObjectId, count: usize, width: usize) -> ObjectId {
        let entry = |number| [format!("{mode} {number:0width$}\0").as_bytes(), id.as_bytes()].concat();
        self.add(Header::Tree, &(0..count).flat_map(entry).collect::<Vec<_>>())
    }

    fn commit(&mut self, tree: ObjectId, headers: &str) -> ObjectId {
        let person = "A <a@example.invalid> 1 +0000";
        self.add(Header::Commit, format!("tree {tree}\n{headers}author {person}\ncommitter {person}\n\nA\n").as_bytes())
    }

    fn finish(mut self, tree: ObjectId, headers: &str) -> Vec<u8> {
        let commit = self.commit(tree, headers);
        let pack = [&header::encode(Version::V2, self.count)[..], &self.entries].concat();
        let mut hasher = gix::hash::hasher(Sha1);
        hasher.update(&pack);
        let head = format!("# v2 git bundle\n{commit} refs/heads/main\n\n");
        [head.as_bytes(), &pack, hasher.try_finalize().unwrap().as_bytes()].concat()
    }
}

fn judge(name: &str, artifact: impl AsRef<[u8]>) -> Run {
    let project = harmless();
    project.write(format!("../run/{name}"), artifact);
    detect(&project, "--scanners secrets --max-file-size 64KiB")
}

#[test]
fn shared_trees_cannot_list_endless_paths() {
    let mut bundle = Bundle::default();
    let missing = gix::objs::compute_hash(Sha1, Kind::Blob, b"missing").unwrap();
    let files = bundle.tree("100644", missing, 2000, 1);
    let root = bundle.tree("40000", files, 2000, 4000);
    assert_unexamined(&judge("aw.bundle", bundle.finish(root, "")), "list over 64 MiB of paths");
}

#[test]
fn submodules_count_as_paths_of_a_history() {
    let (project, mut bundle) = (Project::new(), Bundle::default());
    let submodules = bundle.tree("160000", ObjectId::empty_blob(Sha1), 2000, 1);
    let root = bundle.tree("40000", submodules, 100, 60_000);
    project.write("../bomb.bundle", bundle.finish(root, ""));
    git(&project, "init --initial-branch other");
    git(&project, "fetch --no-recurse-submodules ../bomb.bundle main:main");
    let run: Run = project.command().args(["scan", "--git-history"]).output().unwrap().into();
    assert_has(&run.exits(2).stderr, "over 512 MiB of paths");
}

#[test]
fn each_use_of_a_large_blob_counts() {
    for is_reachable in [true, false] {
        let mut bundle = Bundle::default();
        let blob = bundle.add(Header::Blob, &vec![b'\n'; 4 << 20]);
        let (files, empty) = (bundle.tree("100644", blob, 40_000, 1), bundle.add(Header::Tree, b""));
        let root = if is_reachable { files } else { empty };
        assert_unexamined(&judge("aw.bundle", bundle.finish(root, "")), TOO_MUCH_WORK);
    }
}

#[test]
fn a_delta_cannot_expand_past_the_limit() {
    let mut bundle = Bundle::default();
    let base_id = bundle.add(Header::Blob, &vec![b'a'; 1 << 16]);
    // The sizes are 64 KiB and 1 GiB. Each `0x80` copies the whole base.
    let delta = [&[0x80, 0x80, 4, 0x80, 0x80, 0x80, 0x80, 4][..], &[0x80; 1 << 14]].concat();
    bundle.entry(Header::RefDelta { base_id }, &delta);
    let root = bundle.add(Header::Tree, b"");
    assert_unexamined(&judge("aw.bundle", bundle.finish(root, "")), "it holds too much");
}

#[test]
fn a_merge_of_thousands_of_parents_is_examined() {
    let mut bundle = Bundle::default();
    let (empty, secret) = (bundle.add(Header::Blob, b""), bundle.add(Header::Blob, leak(1).as_bytes()));
    let (old, new) = (bundle.tree("100644", empty, 1000, 1), bundle.tree("100644", secret, 1, 1));
    let parents = format!("parent {}\n", bundle.commit(old, "")).repeat(20_000);
    let run = judge("aw.bundle", bundle.finish(new, &parents));
    assert_finds(&run, LEAK);
    assert!(!run.stderr.contains("not read"), "{}", run.stderr);
}

#[test]
fn each_copy_of_a_large_file_counts() {
    let large =
        format!("--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+{}\nFrom {} Mon\n", "a".repeat(4 << 20), "0".repeat(40));
    let failing_copy = "diff --git a/a b/b\ncopy from a\ncopy to b\n@@ -1 +0,0 @@\n-x\n";
    assert_unexamined(&judge("aw.patch", large + &failing_copy.repeat(40_000)), TOO_MUCH_WORK);
}

#[test]
fn a_damaged_binary_block_counts_at_its_declared_size() {
    let block = "diff --git a/a b/a\nGIT binary patch\nliteral 500000000\nA00000\n\n";
    assert_unexamined(&judge("aw.patch", block.repeat(5)), TOO_MUCH_WORK);
}

#[test]
fn each_folder_of_a_deep_path_counts() {
    let patch = format!("--- /dev/null\n+++ b/{}{}\n@@ -0,0 +1 @@\n+x\n", "a/".repeat(100_000), "a".repeat(4096));
    assert_unexamined(&judge("aw.patch", patch), TOO_MUCH_WORK);
}

#[test]
fn files_thousands_of_folders_deep_are_examined() {
    let file = |number| format!("--- /dev/null\n+++ b/{}{number}\n@@ -0,0 +1 @@\n+{}\n", "a/".repeat(2000), leak(1));
    assert_finds(&judge("aw.patch", (0..5).map(file).collect::<String>()), LEAK);
}

#[test]
fn gaps_count_as_files() {
    assert_unexamined(&judge("aw.patch", "diff --cc a\n".repeat(60_000)), "hold over 50000 files");
}

#[test]
fn thousands_of_changes_to_one_file_are_examined() {
    let (change, deletion) =
        ("--- a/a\n+++ b/a\n@@ -1 +1 @@\n-x\n+x\n", "--- a/a\n+++ /dev/null\n@@ -1 +99999,0 @@\n-x\n");
    let secret = format!("--- /dev/null\n+++ b/b\n@@ -0,0 +1 @@\n+{}", leak(1));
    let created = "--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+x\n";
    let run = judge("aw.patch", [created, &change.repeat(15_000), &deletion.repeat(15_000), &secret].concat());
    assert_finds(&run, LEAK);
}
