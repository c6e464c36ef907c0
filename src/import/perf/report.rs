//! `perf report --stdio`: a table for each event, with a row for each value of its sort keys.
//!
//! The call graphs under the rows are skipped. perf leaves out their small branches, so they do
//! not add up to stacks.

use std::io::BufRead;

use super::comments::Comments;
use super::event::{CountScale, EventCounts, on_all_cores};
use super::note_on_broken_stacks;
use super::report_layout::ReportLayout;
use crate::import::formats::{Format, Parsed};
use crate::import::profile::{
    self, ByFunction, LineReader, Profile, SkippedLines, UNKNOWN, decimal, file_and_line,
    first_lines,
};
use crate::import::samples_builder::StackWeights;
use crate::import::{ImportError, Limit, ReadContext, SamplesBuilder};
use crate::report::samples::Location;
use crate::report::{Category, Metric, Note, Tool};
use crate::symbol::file_name;

/// The whole of an event whose count is not known.
const NOMINAL_WHOLE: f64 = 1e9;
/// Stacks have whole weights, and a percentage of a small count is not whole.
const WEIGHT_SCALE: f64 = 100.0;

pub struct PerfReport;

impl Format for PerfReport {
    fn name(&self) -> &'static str {
        Tool::Perf.name()
    }

    fn recognises(&self, start: &[u8]) -> bool {
        first_lines(start, 2000).any(|line| {
            let layout = comment(&line).and_then(ReportLayout::of_titles);
            layout.is_some_and(|layout| own_share(&layout).is_some())
        })
    }

    fn read(
        &self,
        bytes: &mut dyn BufRead,
        context: &ReadContext,
    ) -> Result<Vec<Parsed>, ImportError> {
        let (mut tables, mut skipped) = (EventTables::default(), SkippedLines::default());
        let mut lines = LineReader::new(bytes);
        while let Some(line) = lines.next()? {
            if let Some(comment) = comment(&line.text) {
                tables.read_comment(comment, &line.text)?;
            } else if is_row(&line.text) && tables.read_row(&line.text).is_none() {
                skipped.add(&line, "a row of the table");
            }
            tables.builder.check_limits()?;
        }
        let mut profile = tables.into_profile()?;
        profile.add_notes(skipped.into_notes());
        profile.finish(context)
    }
}

fn comment(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('#')
}

/// `Children` includes callees, so it is never a function's share.
fn own_share(layout: &ReportLayout) -> Option<usize> {
    (layout.position("Self")).or_else(|| layout.position("Overhead"))
}

/// A row starts with a percentage. So do the lines of `-g flat` and `-g folded`, which have nothing
/// after it, or a single space.
fn is_row(line: &str) -> bool {
    let Some((share, rest)) = line.trim_start().split_once('%') else {
        return false;
    };
    let is_folded = !line.starts_with(' ') && rest.starts_with(' ') && !rest.contains("  ");
    decimal(share).is_some() && !rest.is_empty() && !is_folded
}

#[derive(Default)]
struct EventTables {
    builder: SamplesBuilder,
    comments: Comments,
    events: Vec<EventRows>,
    /// What the comments have said of the next table.
    next: TableHeading,
    layout: Option<ReportLayout>,
    /// The events of the current table, each with its whole in that table. A group has several.
    current: Vec<(usize, f64)>,
    /// A report of one module names it in a comment, and has no column for it.
    only_module: String,
}

#[derive(Default)]
struct TableHeading {
    events: Vec<String>,
    samples: u64,
    count: Option<f64>,
}

#[derive(Default)]
struct EventRows {
    counts: EventCounts,
    with_callees: Option<ByFunction>,
    lines: StackWeights,
    /// The count under the most frequent caller that is in no module.
    under_false_caller: f64,
    /// The own counts of code outside the kernel, less what such code calls. If its stacks are whole,
    /// each has a caller that makes up for it.
    without_caller: f64,
}

impl EventTables {
    fn read_comment(&mut self, comment: &str, line: &str) -> Result<(), ImportError> {
        if let Some(layout) = ReportLayout::of_titles(comment) {
            layout.check_is_flat()?;
            self.layout = Some(layout);
            return self.begin_table();
        }
        match comment.trim().split_once(": ") {
            Some(("Samples", text)) => {
                // If the next titles are damaged, their rows must not go to the last event.
                self.current.clear();
                self.next = TableHeading::parse(text);
            }
            Some(("Event count (approx.)", count)) => self.next.count = decimal(count),
            Some(("dso", module)) => self.only_module = file_name(module).to_owned(),
            Some(_) => self.comments.read(comment),
            None => self.layout.iter_mut().for_each(|it| it.read_dots(line)),
        }
        Ok(())
    }

    fn begin_table(&mut self) -> Result<(), ImportError> {
        let mut heading = std::mem::take(&mut self.next);
        // The figures above a group are sums over its events.
        if heading.events.len() > 1 {
            (heading.count, heading.samples) = (None, 0);
        } else if heading.events.is_empty() {
            heading.events.push(String::new());
        }
        self.current.clear();
        for name in heading.events {
            let known = (self.events.iter()).position(|event| event.counts.name == name);
            let index = known.unwrap_or(self.events.len());
            if known.is_none() {
                Limit::EVENTS.check(index + 1)?;
                self.events.push(EventRows {
                    counts: EventCounts::new(&name),
                    ..EventRows::default()
                });
            }
            let counts = &mut self.events[index].counts;
            let whole = heading.count.unwrap_or(NOMINAL_WHOLE);
            counts.whole += whole;
            counts.samples = counts.samples.saturating_add(heading.samples);
            if heading.count.is_none() {
                counts.scale = CountScale::Shares;
            }
            self.current.push((index, whole));
        }
        Ok(())
    }

    fn read_row(&mut self, line: &str) -> Option<()> {
        let layout = self.layout.as_ref().filter(|_| !self.current.is_empty())?;
        let cells = layout.cells(line)?;
        let cell = |title| Some(cells[layout.position(title)?]);
        let shares = |cell| percentages(cell).filter(|shares| shares.len() == self.current.len());
        let own = shares(cells[own_share(layout)?])?;
        // One stack can pass through several lines of a function, so theirs do not add up.
        let with_callees = cell("Children").filter(|_| cell("Source:Line").is_none());
        let with_callees = with_callees.and_then(shares);

        let symbol = cell("Symbol").map_or(Some(""), without_privilege)?;
        let module = cell("Shared Object").map_or(&*self.only_module, file_name);
        let name = if is_address(symbol) { "" } else { symbol };
        let function = self.builder.function(profile::function(name, module));
        let place = cell("Source:Line").and_then(file_and_line);
        let place = place.map(|(file, line)| self.builder.place(file, line));
        let location = self.builder.location(Location {
            function,
            place,
            ..Location::default()
        });
        // A thread's outermost frame is often 0, also with frame pointers.
        let is_false_caller = module == UNKNOWN && symbol.contains(|digit| !"0x".contains(digit));

        for (position, &(event, whole)) in self.current.iter().enumerate() {
            let event = &mut self.events[event];
            let count = own[position] / 100.0 * whole;
            event.counts.counts.add(function, count);
            event
                .lines
                .add(&[location], (count * WEIGHT_SCALE).round() as u64);
            if let Some(shares) = &with_callees {
                let total = shares[position] / 100.0 * whole;
                let totals = event.with_callees.get_or_insert_default();
                totals.add(function, total);
                if is_false_caller {
                    event.under_false_caller = event.under_false_caller.max(total - count);
                } else if !Category::is_kernel(module) {
                    event.without_caller += count - (total - count);
                }
            }
        }
        Some(())
    }

    fn into_profile(mut self) -> Result<Profile, ImportError> {
        let main = EventCounts::main_of(self.events.iter().map(|event| &event.counts))?;
        let main = self.events.remove(main);
        main.lines.check_limits()?;
        let mut samples = (self.builder.with_stacks(main.lines)).finish(main.counts.samples);
        if samples.functions.is_empty() {
            return Err(ImportError::NoRows);
        }
        // Without lines, the samples would only repeat the table.
        if samples.files.is_empty() {
            samples.stacks.clear();
        }
        let is_named = Vec::from_iter(samples.functions.iter().map(|it| !it.name.is_empty()));

        let mut profile = main.counts.profile(samples)?;
        let percent = |count: f64| 100.0 * count / main.counts.whole;
        if let Some(totals) = &main.with_callees {
            // Several addresses without a symbol can be in one stack.
            profile.add_column("Children", Some(Metric::WithCallees), |function| {
                is_named[function as usize].then(|| percent(totals.of(function)))
            });
        }
        for event in &self.events {
            event.counts.add_to(&mut profile);
        }
        if self
            .layout
            .is_some_and(|it| it.position("Symbol").is_none())
        {
            profile.add_notes([Note::general(
                "This report is not sorted by symbol, so it names no functions. \
                 Use perf report --stdio --sort dso,sym,srcline.",
            )]);
        }
        let broken = main.under_false_caller.max(main.without_caller);
        profile.add_notes(note_on_broken_stacks(percent(broken)));
        self.comments.add_to(&mut profile);
        Ok(profile)
    }
}

impl TableHeading {
    /// Reads `216K of event 'cycles'`, or `73 of events 'anon group { cycles, instructions }'`.
    fn parse(text: &str) -> Self {
        let (before, names) = text.split_once('\'').unwrap_or((text, ""));
        let names = names.split('\'').next().unwrap_or_default();
        let group = names.split_once("{ ").map(|(_, names)| names);
        let names = group.map_or(names, |names| names.trim_end_matches(" }"));
        let count = before.split(' ').next().unwrap_or_default();
        let digits = count.trim_end_matches(['K', 'M', 'G']);
        let factor = match &count[digits.len()..] {
            "K" => 1e3,
            "M" => 1e6,
            "G" => 1e9,
            _ => 1.0,
        };
        Self {
            events: names.split(", ").map(on_all_cores).collect(),
            samples: (decimal(digits).unwrap_or(0.0) * factor) as u64,
            count: None,
        }
    }
}

/// One for each event of a group.
fn percentages(cell: &str) -> Option<Vec<f64>> {
    let shares = cell.split_whitespace();
    shares.map(|it| decimal(it.strip_suffix('%')?)).collect()
}

/// What follows the `[.]` of user code or the `[k]` of the kernel.
fn without_privilege(cell: &str) -> Option<&str> {
    let (before, symbol) = cell.split_once("] ")?;
    before.contains('[').then(|| symbol.trim())
}

/// perf prints the address of code without a symbol.
fn is_address(symbol: &str) -> bool {
    let is_hexadecimal = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
    match symbol.strip_prefix("0x") {
        Some(digits) => is_hexadecimal(digits),
        None => symbol.len() == 16 && is_hexadecimal(symbol),
    }
}
