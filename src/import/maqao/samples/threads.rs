//! `lprof_categorization.csv`: what each thread spent its time on.

use std::collections::BTreeMap;

use super::files::{Record, RunFiles};
use crate::report::details::ThreadTime;
use crate::report::{Category, parse_number};

/// Empty where the file is missing or unreadable.
pub fn read(files: &RunFiles) -> Vec<ThreadTime> {
    let ranks = ranks(files);
    let records = files.table("lprof_categorization.csv");
    let mut threads: Vec<ThreadTime> = records
        .iter()
        .filter_map(|record| thread_time(record, &ranks))
        .collect();
    threads.sort_by(|a, b| {
        (a.rank, &a.host, a.process, a.thread).cmp(&(b.rank, &b.host, b.process, b.thread))
    });
    threads
}

/// From MAQAO 2025, the rank of each `HOST_PID`.
fn ranks(files: &RunFiles) -> BTreeMap<String, u32> {
    let ranked = files
        .table("lprof_ranks_labels.csv")
        .into_iter()
        .filter_map(|mut record| {
            let rank = record.get("label")?.parse().ok()?;
            (record.get("is_mpi")? == "true").then_some((record.remove("key")?, rank))
        });
    ranked.collect()
}

/// `None` for the totals, whose process or thread is `_ALL`.
fn thread_time(record: &Record, ranks: &BTreeMap<String, u32>) -> Option<ThreadTime> {
    let (host, process) = (record.get("Node")?, record.get("Process")?);
    let seconds = parse_number(record.get("Time (s)")?)?;
    // Percentages up to MAQAO 2.21, and then amounts of which `#total` is the sum.
    let total = record.get("#total").map(|total| parse_number(total));
    let by_category = record.iter().filter_map(|(column, cell)| {
        let category = category_of(column, total.is_some())?;
        let seconds = seconds * parse_number(cell)? / total.unwrap_or(Some(100.0))?;
        (seconds > 0.0 && seconds.is_finite()).then(|| (category.to_owned(), seconds))
    });
    Some(ThreadTime {
        host: host.clone(),
        process: process.parse().ok()?,
        rank: ranks.get(&format!("{host}_{process}")).copied(),
        thread: record.get("Thread")?.parse().ok()?,
        seconds: by_category.collect(),
    })
}

fn category_of(column: &str, has_amounts: bool) -> Option<&str> {
    const NOT_CATEGORIES: [&str; 6] = ["", "Metric", "Node", "Process", "Thread", "Time (s)"];
    let name = if has_amounts {
        column
    } else {
        column.strip_suffix(" (%)")?
    };
    match name {
        "Binary" => Some(Category::APPLICATION.0),
        _ if name.starts_with('#') || NOT_CATEGORIES.contains(&name) => None,
        _ => Some(name),
    }
}
