//! The Load Distribution panel, whose figures are only in the script that draws its charts.
//!
//! The script is searched line by line, and never run. Each chart reads:
//!
//! ```text
//! if (selector_type.value == "regular"
//! &&  selector_run.value  == "1") {
//!   var ordinals = ['HOST_PID_TID',...];
//!   var data = [{value: 5.66, ...},...];
//!   .text("Time (s)");
//! ```

use rustc_hash::FxHashMap;

use super::tree::Element;
use super::{between, number};
use crate::import::Limit;
use crate::report::details::{Process, ProcessId, RunThreads, Thread};

/// A chart whose labels and values cannot be matched.
pub struct DamagedChart;

/// The lines of the chart being read.
#[derive(Default)]
struct Chart<'a> {
    /// The other charts sort the same threads, or add those without samples.
    is_regular: bool,
    run: usize,
    labels: &'a str,
    values: &'a str,
}

/// The charts of one run. An empty list is a chart that the page lacks.
#[derive(Clone, Default)]
struct RunCharts<'a> {
    seconds: Vec<(&'a str, Option<f64>)>,
    coverage: Vec<(&'a str, Option<f64>)>,
}

pub fn read(panel: Element) -> Result<Vec<RunThreads>, DamagedChart> {
    let mut runs: Vec<RunCharts> = Vec::new();
    let mut chart = Chart::default();
    for line in panel.text().lines() {
        chart.take_in(line)?;
        let axis = between(line, ".text(\"", "\"").unwrap_or_default();
        let (is_time, is_coverage) = (axis.starts_with("Time"), axis.starts_with("Coverage"));
        if chart.is_regular && (is_time || is_coverage) {
            runs.resize(runs.len().max(chart.run + 1), RunCharts::default());
            let run = &mut runs[chart.run];
            let bars = if is_time {
                &mut run.seconds
            } else {
                &mut run.coverage
            };
            *bars = std::mem::take(&mut chart).bars()?;
        }
    }
    let runs = runs.iter().enumerate().map(|(run, charts)| RunThreads {
        run,
        processes: charts.processes(),
    });
    Ok(runs.filter(|run| !run.processes.is_empty()).collect())
}

impl<'a> Chart<'a> {
    fn take_in(&mut self, line: &'a str) -> Result<(), DamagedChart> {
        if let Some(labels) = between(line, "var ordinals = [", "]") {
            self.labels = labels;
        } else if let Some(values) = between(line, "var data = [", "]") {
            self.values = values;
        } else {
            for choice in line.split(".value").skip(1).filter_map(compared_text) {
                self.choose(choice)?;
            }
        }
        Ok(())
    }

    /// A kind of chart starts a new one. A number, counted from 1, is its run.
    fn choose(&mut self, choice: &str) -> Result<(), DamagedChart> {
        match choice.parse::<usize>() {
            Ok(run) if (1..Limit::COLUMNS.most).contains(&run) => self.run = run - 1,
            Ok(_) => return Err(DamagedChart),
            Err(_) => {
                *self = Self {
                    is_regular: choice == "regular",
                    ..Self::default()
                }
            }
        }
        Ok(())
    }

    fn bars(self) -> Result<Vec<(&'a str, Option<f64>)>, DamagedChart> {
        let labels = self.labels.split_terminator(',');
        let labels = labels.map(|label| label.trim_matches([' ', '\'', '"']));
        let values = self.values.split("value:").skip(1);
        let values = values.map(|bar| bar.split([',', '}']).next().and_then(number));
        if labels.clone().count() != values.clone().count() {
            return Err(DamagedChart);
        }
        Ok(labels.zip(values).collect())
    }
}

/// The `regular` of ` == "regular") {`.
fn compared_text(test: &str) -> Option<&str> {
    let operand = test.trim_start().strip_prefix("==")?;
    between(operand, "\"", "\"")
}

impl RunCharts<'_> {
    fn processes(&self) -> Vec<Process> {
        let has_seconds = !self.seconds.is_empty();
        let bars = if has_seconds {
            &self.seconds
        } else {
            &self.coverage
        };
        let mut processes: Vec<Process> = Vec::new();
        let mut index_of = FxHashMap::default();
        for (position, &(label, value)) in bars.iter().enumerate() {
            // A label of an unknown form is taken for a process with one thread.
            let (host, id, thread) = parse_label(label).unwrap_or((label, None, 0));
            let index = *index_of.entry((host, id)).or_insert(processes.len());
            if index == processes.len() {
                processes.push(Process {
                    host: host.to_owned(),
                    id,
                    threads: Vec::new(),
                });
            }
            let coverage = self.coverage.get(position).filter(|(own, _)| *own == label);
            processes[index].threads.push(Thread {
                id: thread,
                seconds: value.filter(|_| has_seconds),
                coverage: coverage.and_then(|&(_, coverage)| coverage),
            });
        }
        processes
    }
}

/// The host, process and thread of `TID` (2.10), `RANK.THREAD` (2025.1) or `HOST_PID_TID`.
fn parse_label(label: &str) -> Option<(&str, Option<ProcessId>, u32)> {
    if let Some((process, thread)) = label.rsplit_once('_') {
        let (host, pid) = process.rsplit_once('_')?;
        let pid = ProcessId::Pid(pid.parse().ok()?);
        Some((host, Some(pid), thread.parse().ok()?))
    } else if let Some((rank, thread)) = label.split_once('.') {
        let rank = ProcessId::Rank(rank.parse().ok()?);
        Some(("", Some(rank), thread.parse().ok()?))
    } else {
        Some(("", None, label.parse().ok()?))
    }
}
