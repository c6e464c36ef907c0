//! Real folders, which are not part of the project, against their right answers: `./run corpus DIR`.

use std::fs;

use super::{all_details, open};
use crate::report::RowId;
use crate::report::details::{Gap, Level, RowDetails};
use crate::tests::corpus::corpus;

/// The columns of `expected/NAME.tsv` from `source_file` on.
fn facts(details: &RowDetails) -> Vec<String> {
    let file = details.source.iter().find(|file| !file.lines.is_empty());
    let extent =
        file.and_then(|file| Some((file.lines.first()?.number, file.lines.last()?.number)));
    let lines: usize = details.source.iter().map(|file| file.lines.len()).sum();
    let advice = details
        .cqa
        .path(1)
        .into_iter()
        .flat_map(|path| &path.advice);
    let advice = advice.filter(|advice| advice.level != Level::Expert);
    let titles: Vec<&str> = advice.map(|advice| &*advice.title).collect();
    let threads: Vec<_> = details
        .threads_of(0)
        .iter()
        .flat_map(|run| run.threads())
        .collect();
    let slowest = threads
        .iter()
        .filter_map(|thread| thread.seconds)
        .reduce(f64::max);
    let caller = details
        .callers
        .first()
        .and_then(|chain| chain.frames.first());
    vec![
        file.map_or("", |file| file.name()).to_owned(),
        extent
            .map(|(first, _)| first.to_string())
            .unwrap_or_default(),
        extent.map(|(_, last)| last.to_string()).unwrap_or_default(),
        lines.to_string(),
        details.assembly.len().to_string(),
        titles.len().to_string(),
        titles.join("|"),
        threads.len().to_string(),
        slowest
            .map(|seconds| format!("{seconds:.3}"))
            .unwrap_or_default(),
        details.callers.len().to_string(),
        caller.map(|frame| frame.name.clone()).unwrap_or_default(),
    ]
}

#[test]
#[ignore = "needs the corpus"]
fn details_match_the_expected_facts() {
    let folder = corpus().join("details");
    let (mut rows, mut faults) = (0, Vec::new());
    for entry in fs::read_dir(folder.join("expected")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let (report, pages) =
            open(crate::disk::input(&folder.join(format!("{name}.tar.gz"))).unwrap());
        let details = all_details(&report, &pages);
        for line in fs::read_to_string(&path).unwrap().lines().skip(1) {
            let cells: Vec<&str> = line.split('\t').collect();
            let read = details.of(RowId::new(cells[0].parse().unwrap())).unwrap();
            let mut expected = cells[3..].to_vec();
            if read.gaps == [Gap::ThreadsOfAnotherRow] && cells[2].starts_with("functions/kernel_")
            {
                (expected[7], expected[8]) = ("0", "");
            } else {
                assert_eq!(read.gaps, [], "{name} {}", cells[2]);
            }
            if facts(read) != expected {
                faults.push(format!(
                    "{name} {}:\n{:?}\n{expected:?}",
                    cells[2],
                    facts(read)
                ));
            }
            rows += 1;
        }
    }
    println!("details: {} of {rows} rows agree", rows - faults.len());
    assert!(rows > 0 && faults.is_empty(), "{}", faults.join("\n"));
}
