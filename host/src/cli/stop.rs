//! The signals that ask a server to stop.

use std::io;

/// Ctrl-C, SIGTERM or SIGHUP. They are caught from this call on, and not only once the future is polled.
#[cfg(unix)]
pub fn requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut signals = vec![signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
    if !ignores_hangup() {
        signals.push(signal(SignalKind::hangup())?);
    }
    Ok(async move { drop(futures_util::future::select_all(signals.iter_mut().map(|it| Box::pin(it.recv()))).await) })
}

/// Ctrl-C, or the closing of the console.
#[cfg(windows)]
pub fn requested() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut close) = (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// As under `nohup`, which a handler would undo.
#[cfg(unix)]
#[expect(unsafe_code, reason = "std cannot tell whether a signal is ignored")]
fn ignores_hangup() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
