//! Ranks and threads in words.

use super::format;
use crate::analysis::counts::ThreadCounts;

/// The title of counts that have several ranks, and several threads in each.
pub const HYBRID: &str = "Ranks × threads";
/// No machine has more threads.
const MOST_THREADS: u32 = 100_000_000;

/// `8 threads`, `16 ranks` or `4 ranks × 8 threads`.
pub fn in_words(counts: ThreadCounts) -> String {
    let ranks = format::count(counts.ranks as usize, "rank");
    let threads = |count: u32| format::count(count as usize, "thread");
    match counts.threads_per_rank() {
        _ if counts.ranks == 1 => threads(counts.threads),
        Some(1) => ranks,
        Some(each) => format!("{ranks} × {}", threads(each)),
        None => format!("{} in {ranks}", threads(counts.threads)),
    }
}

/// `4 × 8`, for a column of ranks × threads. Uneven ranks have their mean.
pub fn as_product(counts: ThreadCounts) -> String {
    match counts.threads_per_rank() {
        Some(each) => format!("{} × {each}", counts.ranks),
        None => {
            let mean = f64::from(counts.threads) / f64::from(counts.ranks);
            format!("{} × {}", counts.ranks, format::fixed(mean, 1))
        }
    }
}

/// The axis title for these counts: `Threads`, `Ranks` or `Ranks × threads`.
pub fn title_of(all: &[ThreadCounts]) -> &'static str {
    single_kind(all).unwrap_or(HYBRID)
}

/// `Threads` or `Ranks`, if only that one varies among these counts.
pub fn single_kind(all: &[ThreadCounts]) -> Option<&'static str> {
    if all.iter().all(|counts| counts.ranks == 1) {
        Some("Threads")
    } else if all.iter().all(|counts| counts.ranks == counts.threads) {
        Some("Ranks")
    } else {
        None
    }
}

/// Reads a count that the user typed, or says what is wrong with it.
pub fn parse(typed: &str) -> Result<u32, String> {
    const HINT: &str = "Type a whole number, or 0 to leave the run out.";
    match typed.trim().parse() {
        Ok(count) if count <= MOST_THREADS => Ok(count),
        _ if typed.trim().is_empty() => Err(format!("A count cannot be empty. {HINT}")),
        _ => Err(format!("“{}” is not a count. {HINT}", typed.trim())),
    }
}
