//! Under `--verbose`, a trap shows where the plugin was.

use std::fs;

use super::on_describe;
use crate::support::{Project, token};

/// A number as WebAssembly writes it, in LEB128, padded to five bytes.
fn number(value: usize) -> Vec<u8> {
    (0..5).map(|at| (value >> (7 * at)) as u8 & 0x7f | if at < 4 { 0x80 } else { 0 }).collect()
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&number(bytes.len()), bytes].concat()
}

/// Gives this name to every function of the misbehaving plugin, which is stripped.
fn name_functions(project: &Project, name: &str) {
    const FUNCTIONS: usize = 5_000;
    const HEADER_BYTES: usize = 8;
    const MODULE: u8 = 1;
    let names = (0..FUNCTIONS).flat_map(|index| [number(index), sized(name.as_bytes())]).flatten();
    let names: Vec<_> = number(FUNCTIONS).into_iter().chain(names).collect();
    let name_section = [vec![0], sized(&[sized(b"name"), vec![1], sized(&names)].concat())].concat();

    let component = fs::read(project.path("../misbehaving.wasm")).unwrap();
    let mut start = HEADER_BYTES;
    let (body, end) = loop {
        let body = start + 2 + component[start + 1..].iter().position(|byte| byte & 0x80 == 0).unwrap();
        let size = component[start + 1..body].iter().rfold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        if component[start] == MODULE {
            break (body, body + size);
        }
        start = body + size;
    };
    let module = sized(&[&component[body..end], &name_section].concat());
    project.write("../misbehaving.wasm", [&component[..=start], &module, &component[end..]].concat());
}

#[track_caller]
fn check_backtrace(project: &Project, frame: &str) -> String {
    let (quiet, verbose) = (project.scan_misbehaving(&[]), project.scan_misbehaving(&["-v"]));
    assert_eq!(quiet.exits(3).stderr, "");
    assert_eq!(quiet.json()["failures"], verbose.json()["failures"]);
    let (_, frames) = verbose.stderr.split_once("misbehaving: backtrace:\n").expect(&verbose.stderr);
    assert!(frames.starts_with(&format!("log: misbehaving:    0: {frame}")), "{frames}");
    frames.to_owned()
}

#[test]
fn a_trap_in_any_call_has_a_backtrace() {
    for call in ["prepare", "start", "project"] {
        let table = format!("config = {{ {call} = 'panic' }}");
        check_backtrace(Project::new().misbehaving(&table).write("a.act", ""), "function ");
    }
    check_backtrace(on_describe(Project::new().misbehaving("").write("a.act", ""), "panic purpose"), "function ");
    check_backtrace(Project::new().misbehaving("limits = { time = '2s' }").write("a.act", "loop"), "function ");
}

#[test]
fn a_deep_backtrace_is_cut_off() {
    let frames = check_backtrace(Project::new().misbehaving("").write("a.act", "recurse 100000000"), "function ");
    assert_eq!(frames.matches(": function ").count(), 32);
}

#[test]
fn the_names_in_a_backtrace_are_demangled_masked_and_plain_text() {
    let project = Project::new();
    let words = format!("\x1b[2J {}", token(1));
    name_functions(project.misbehaving("").write("a.act", "panic"), &format!("_ZN5guest{}{words}E", words.len()));
    let frames = check_backtrace(&project, r"guest::\u{1b}[2J ");
    assert!(!frames.contains(&token(1)), "{frames}");
}
