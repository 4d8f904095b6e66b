//! Explains a trap: where the plugin was, and the exception that its interpreter printed.

use wasmtime::{FrameInfo, WasmBacktrace};

use super::limits;

/// The innermost call comes first. The names are the plugin's own text.
pub fn log_backtrace(backtrace: &WasmBacktrace, log: &mut String) {
    if !log.is_empty() && !log.ends_with('\n') {
        log.push('\n');
    }
    log.push_str("backtrace:\n");
    log.extend(backtrace.frames().iter().enumerate().map(|(depth, frame)| format!("{depth:>4}: {}\n", name(frame))));
}

/// A name is kept whole or not at all, since half of a secret would not be recognised.
fn name(frame: &FrameInfo) -> String {
    let name = frame.func_name().map(|name| format!("{:#}", rustc_demangle::demangle(name)));
    let name = name.filter(|name| name.len() <= limits::FUNCTION_NAME_BYTES);
    name.unwrap_or_else(|| format!("function {}", frame.func_index()))
}

/// Python and JavaScript print an uncaught exception and then abort, so that text is all there is of it.
pub fn exception(printed: &str) -> Option<&str> {
    let message = in_python(printed).or_else(|| in_javascript(printed))?.trim();
    (1..limits::LOG_BYTES).contains(&message.len()).then_some(message)
}

/// It is between the indented lines of the traceback and the panic of componentize-py's runtime.
fn in_python(printed: &str) -> Option<&str> {
    let (_, traceback) = printed.rsplit_once("Traceback (most recent call last):\n")?;
    let frames = traceback.split_inclusive('\n').take_while(|line| line.starts_with(' '));
    Some(traceback[frames.map(str::len).sum()..].rsplit_once("\nthread '")?.0)
}

fn in_javascript(printed: &str) -> Option<&str> {
    printed.rsplit_once("\nStack:\n")?.0.lines().next_back()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACEBACK: &str =
        "Traceback (most recent call last):\n  File \"/0/app.py\", line 9, in scan_file\n    check(text)\n";
    const PANIC: &str = "\nthread '<unnamed>' (1) panicked at runtime/src/lib.rs:1:1:\n\
        Python function threw an unexpected exception\n";
    const STACK: &str = "Stack:\n  scanFile@plugin.js:72:11\n\nRedirecting call to abort() to mozalloc_abort\n\n";

    #[test]
    fn only_the_exception_that_ended_the_call_is_taken() {
        for (printed, expected) in [
            (format!("hello\n{TRACEBACK}KeyError: 'a'\n{PANIC}"), Some("KeyError: 'a'")),
            (format!("{TRACEBACK}ValueError: one\n  two\n{PANIC}"), Some("ValueError: one\n  two")),
            (format!("{TRACEBACK}KeyError: 'a'\n\nDuring:\n\n{TRACEBACK}OSError: b\n{PANIC}"), Some("OSError: b")),
            (format!("{TRACEBACK}KeyError: 'handled'\n"), None),
            (format!("{TRACEBACK}{}\n{PANIC}", "x".repeat(limits::LOG_BYTES)), None),
            (format!("hello\nexpected a string\n{STACK}"), Some("expected a string")),
            (format!("\n\n{STACK}"), None),
            ("hello\n".to_owned(), None),
        ] {
            assert_eq!(exception(&printed), expected, "{printed}");
        }
    }
}
