//! Fits the sandbox into a limited address space, as under `ulimit -v`. With no limit, nothing here has any effect.
//!
//! Usually each plugin's memory reserves over 4 GiB, so that guard regions can stand in for bounds checks. Under a
//! limit, plugins are compiled with the checks, their memories reserve little more than they use, and fewer threads run.

/// Under a smaller limit, guard regions would leave room for too few threads.
const GUARDED_FROM: u64 = 1 << 40;
/// With guard regions, for the memories of one scan thread's instances.
const PER_GUARDED_THREAD: u64 = 64 << 30;
/// Without them, for one scan thread's memories, its instances' stacks, and its malloc arena.
const PER_THREAD: u64 = 640 << 20;
/// For the program, the plugins' code, the compiler's threads and the findings.
const SHARED: u64 = 1 << 30;
/// A memory that outgrows this much spare room is copied to a larger one.
const ROOM_TO_GROW: u64 = 32 << 20;
/// Still catches a small overrun, should a bounds check be miscompiled.
const SMALL_GUARD: u64 = 64 << 10;

/// Whether plugins need bounds checks, which the code from the build lacks.
pub fn is_tight() -> bool {
    limit().is_some_and(|limit| limit < GUARDED_FROM)
}

pub fn configure(config: &mut wasmtime::Config) {
    if is_tight() {
        config.memory_reservation(0).memory_reservation_for_growth(ROOM_TO_GROW).memory_guard_size(SMALL_GUARD);
    }
}

/// How many of the threads that are wanted have room to run plugins.
pub fn affordable_threads(wanted: usize) -> usize {
    let room = match limit() {
        None => return wanted,
        Some(limit) if is_tight() => limit.saturating_sub(SHARED) / PER_THREAD,
        Some(limit) => limit / PER_GUARDED_THREAD,
    };
    wanted.min(usize::try_from(room).unwrap_or(usize::MAX).max(1))
}

/// glibc reserves 64 MiB for each thread that allocates, up to eight times the cores. Call it before any thread starts.
pub fn limit_malloc_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "std cannot tune malloc")]
    if is_tight() {
        // SAFETY: it takes no pointer, and no other thread runs yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, affordable_threads(256) as libc::c_int + 1) };
    }
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "std cannot read a process's limits")]
fn limit() -> Option<u64> {
    let mut limit = libc::rlimit64 { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: it writes only to `limit`.
    let is_known = unsafe { libc::getrlimit64(libc::RLIMIT_AS, &raw mut limit) } == 0;
    Some(limit.rlim_cur).filter(|&bytes| is_known && bytes != u64::MAX)
}

#[cfg(not(target_os = "linux"))]
fn limit() -> Option<u64> {
    None
}
