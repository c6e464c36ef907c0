//! The thread pool. Login nodes have many cores, but often limit each user's processes and memory.

use std::num::NonZero;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Each thread takes address space: glibc reserves up to 128 MiB for its heap, beside its stack.
/// This leaves at least as much again for the reports.
const ADDRESS_SPACE_PER_THREAD: u64 = 512 << 20;

/// As many threads as the system allows, up to one for each core or `RAYON_NUM_THREADS`.
pub fn pool() -> Result<ThreadPool, ThreadPoolBuildError> {
    let affordable = address_space_limit() / ADDRESS_SPACE_PER_THREAD;
    let mut threads = wanted().min(affordable.try_into().unwrap_or(usize::MAX));
    while threads > 1 {
        match ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => return Ok(pool),
            Err(_) => threads /= 2,
        }
    }
    // This starts no thread at all.
    ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build()
}

fn wanted() -> usize {
    let requested = std::env::var("RAYON_NUM_THREADS").ok();
    let requested = requested.and_then(|count| count.parse::<NonZero<usize>>().ok());
    requested
        .or_else(|| std::thread::available_parallelism().ok())
        .map_or(1, NonZero::get)
}

/// `ulimit -v`, in bytes. Threads that fill it start without an error, and a later allocation aborts.
#[cfg(target_os = "linux")]
fn address_space_limit() -> u64 {
    rlimit::Resource::AS.get_soft().unwrap_or(u64::MAX)
}

#[cfg(not(target_os = "linux"))]
fn address_space_limit() -> u64 {
    u64::MAX
}
