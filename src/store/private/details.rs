//! Details without folders and hosts, and without the program itself unless the user asks.

use std::collections::HashMap;
use std::sync::Arc;

use super::paths::{clear_paths_in, file_name, remove_folders};
use super::stand_ins::StandIns;
use crate::report::details::{Cqa, Details, Gap, RowDetails, Topic};
use crate::report::remarks::LoopRemark;

/// Whether source and assembly go along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Included,
    LeftOut,
}

/// A copy in which files have no folders, and hosts are `node 1`, `node 2` and so on.
pub fn clear_details(details: &Details, code: Code) -> Details {
    clear(details, code, &mut StandIns::default())
}

/// A caller is found in the table by its name, so both must have the same `stand_ins`.
pub(super) fn clear(details: &Details, code: Code, stand_ins: &mut StandIns) -> Details {
    let mut hosts = HashMap::new();
    let rows = details.iter().map(|(row, details)| {
        let mut details = RowDetails::clone(details);
        clear_places(&mut details, stand_ins);
        clear_advice(&mut details.cqa);
        number_hosts(&mut details, &mut hosts);
        if code == Code::LeftOut {
            remove_code(&mut details);
        }
        (row, Arc::new(details))
    });
    let mut cleared: Details = rows.collect();
    for (index, run) in details.runs() {
        cleared.insert_run(
            index,
            Arc::new(super::samples::clear(run, code, &mut hosts, stand_ins)),
        );
    }
    if code == Code::Included {
        cleared.set_remarks(
            details
                .remarks()
                .iter()
                .map(|remark| clear_remark(remark, stand_ins))
                .collect(),
        );
    }
    cleared
}

/// Remarks quote the program, so they go only with its source.
fn clear_remark(remark: &LoopRemark, stand_ins: &mut StandIns) -> LoopRemark {
    let mut remark = remark.clone();
    for line in std::iter::once(&mut remark.verdict).chain(&mut remark.reasons) {
        line.file = file_name(&line.file).to_owned();
        line.text = clear_paths_in(&line.text, stand_ins);
    }
    remark
}

fn clear_places(details: &mut RowDetails, stand_ins: &mut StandIns) {
    for file in &mut details.source {
        file.path = file_name(&file.path).to_owned();
    }
    let chains = details.callers.iter_mut();
    for frame in chains.flat_map(|chain| &mut chain.frames) {
        frame.name = clear_paths_in(&frame.name, stand_ins);
        frame.file = file_name(&frame.file).to_owned();
        frame.module = file_name(&frame.module).to_owned();
    }
    for instruction in &mut details.assembly {
        instruction.text = clear_paths_in(&instruction.text, stand_ins);
    }
}

fn clear_advice(cqa: &mut Cqa) {
    remove_folders(&mut cqa.refusal.0);
    for path in &mut cqa.paths {
        remove_folders(&mut path.introduction.0);
        for advice in &mut path.advice {
            remove_folders(&mut advice.text.0);
            remove_folders(&mut advice.details.0);
            remove_folders(&mut advice.workaround.0);
            for occurrence in &mut advice.occurrences {
                remove_folders(&mut occurrence.name);
            }
        }
        for figure in &mut path.figures.all {
            remove_folders(&mut figure.value);
        }
    }
}

/// `numbers` are of the hosts met so far, so that a process stays the same from row to row.
fn number_hosts(details: &mut RowDetails, numbers: &mut HashMap<String, usize>) {
    let runs = details.threads.iter_mut();
    let processes = runs.flat_map(|run| &mut run.processes);
    for process in processes.filter(|process| !process.host.is_empty()) {
        process.host = host_stand_in(&process.host, numbers);
    }
}

pub(super) fn host_stand_in(host: &str, numbers: &mut HashMap<String, usize>) -> String {
    let next = numbers.len() + 1;
    format!("node {}", numbers.entry(host.to_owned()).or_insert(next))
}

fn remove_code(details: &mut RowDetails) {
    let has_lines = details.source.iter().any(|file| !file.lines.is_empty());
    if has_lines || !details.assembly.is_empty() {
        details.gaps.push(Gap::CodeLeftOut);
    }
    for file in &mut details.source {
        file.lines.clear();
    }
    details.assembly.clear();
    for path in &mut details.cqa.paths {
        path.advice.retain(|advice| advice.topic != Topic::Assembly);
    }
}
