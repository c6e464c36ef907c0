//! A row's time on each thread, grouped by process.

use super::axis::Axis;
use super::figure::{Figure, FigureShape, INK, Item, TOP};
use crate::report::details::{Process, ProcessId, RunThreads, Thread};
use crate::report::{RowId, largest};
use crate::view::{OpenRun, format};

const PLOT_HEIGHT: f64 = 110.0;
const LEFT: f64 = 40.0;
/// In pixels, with the space beside a bar. Where there is less, threads share a bar.
const NARROWEST_SLOT: f64 = 3.0;
/// Fewer bars than this do not fill the width.
const FEWEST_SLOTS: usize = 4;
const PROCESS_GAP: f64 = 5.0;
const DIGIT_WIDTH: f64 = 7.5;

/// The threads on which a row was sampled.
pub struct ThreadChart<'a> {
    open: &'a OpenRun,
    row: RowId,
    /// Process after process. There is at least one.
    samples: Vec<Sample<'a>>,
    process_count: usize,
    /// MAQAO 2.10 has only each thread's coverage.
    is_in_seconds: bool,
}

struct Sample<'a> {
    process: &'a Process,
    /// The position of its process.
    group: usize,
    /// Its own position among the samples.
    position: usize,
    thread: &'a Thread,
    value: f64,
}

impl<'a> ThreadChart<'a> {
    /// `None` unless the row's page is read, and has figures for this run.
    pub fn new(open: &'a OpenRun, row: RowId) -> Option<Self> {
        let threads: &RunThreads = open.details().of(row)?.threads_of(open.run().index)?;
        let is_in_seconds = threads.threads().any(|thread| thread.seconds.is_some());
        let mut samples = Vec::new();
        for (group, process) in threads.processes.iter().enumerate() {
            for thread in &process.threads {
                let value = if is_in_seconds {
                    thread.seconds
                } else {
                    thread.coverage
                };
                let position = samples.len();
                samples.extend(value.map(|value| Sample {
                    position,
                    process,
                    group,
                    thread,
                    value,
                }));
            }
        }
        (!samples.is_empty()).then_some(Self {
            open,
            row,
            samples,
            process_count: threads.processes.len(),
            is_in_seconds,
        })
    }

    /// What the chart shows, in a sentence or two.
    pub fn caption(&self) -> String {
        let (count, mean) = (self.samples.len(), self.mean());
        let (least, most) = extremes(&self.samples);
        let mut caption = if count == 1 {
            format!("One thread takes {}.", self.amount(most.value))
        } else if mean <= 0.0 {
            "Every thread's time rounds to zero.".to_owned()
        } else {
            format!(
                "The slowest is {} with {}, {}% over the mean. The fastest takes {}.",
                self.name(most),
                self.amount(most.value),
                format::fixed(100.0 * (most.value / mean - 1.0), 0),
                self.amount(least.value)
            )
        };
        if let Some(all) = self
            .open
            .run()
            .info()
            .threads
            .filter(|&all| all as usize > count)
        {
            caption += &format!(" It was sampled on {count} of the run's {all} threads.");
        }
        caption
    }

    pub fn figure(&self, width: f64) -> Figure {
        let mut figure = Figure::new(self.title().to_owned(), width);
        let bottom = TOP + PLOT_HEIGHT;
        let axis = match extremes(&self.samples).1.value {
            most if most > 0.0 => Axis::exact(most, bottom, TOP),
            _ => Axis::new(0.0, bottom, TOP),
        };
        axis.draw_beside(&mut figure, (LEFT, width));
        let threads_per_bar = self.draw_bars(&mut figure, &axis);
        figure.height = bottom + 22.0;
        if self.samples.len() > 1 {
            let y = axis.at(self.mean());
            figure.items.push(Item {
                shapes: vec![FigureShape::line(&[(LEFT, y), (width, y)], INK, 1.2, "4 3")],
                ..Item::default()
            });
            write_below(&mut figure, self.legend());
        }
        if threads_per_bar > 1 {
            write_below(
                &mut figure,
                format!("{threads_per_bar} threads per bar · solid: minimum, pale: maximum"),
            );
        }
        figure
    }

    /// Returns how many threads share a bar.
    fn draw_bars(&self, figure: &mut Figure, axis: &Axis) -> usize {
        let room = figure.width - LEFT;
        let groups = self.groups(room);
        let gap = if groups.len() < self.samples.len() {
            PROCESS_GAP
        } else {
            0.0
        };
        let room = room - gap * groups.len() as f64;
        let bar_count =
            |each: usize| -> usize { groups.iter().map(|group| group.len().div_ceil(each)).sum() };
        let most_bars = ((room / NARROWEST_SLOT) as usize).max(groups.len());
        let each = (1..)
            .find(|&each| bar_count(each) <= most_bars)
            .unwrap_or(1);
        let slot = room / bar_count(each).max(FEWEST_SLOTS) as f64;

        let (mut x, mut labels) = (LEFT + gap / 2.0, Vec::new());
        for group in &groups {
            let start = x;
            for (index, threads) in group.chunks(each).enumerate() {
                figure.items.push(self.bar(threads, x, slot, axis));
                if self.process_count == 1 {
                    labels.push((x + slot / 2.0, index * each + 1));
                } else if groups.len() == 1 {
                    labels.push((x + slot / 2.0, number_of_process(&threads[0])));
                }
                x += slot;
            }
            if groups.len() > 1 {
                labels.push(((start + x) / 2.0, number_of_process(&group[0])));
            }
            x += gap;
        }
        draw_labels(figure, &labels, axis.from + 15.0);
        each
    }

    /// One for each process, unless there is no room to set them apart.
    fn groups(&self, room: f64) -> Vec<&[Sample<'a>]> {
        if self.process_count as f64 * (PROCESS_GAP + NARROWEST_SLOT) > room {
            return vec![&self.samples];
        }
        self.samples.chunk_by(|a, b| a.group == b.group).collect()
    }

    fn bar(&self, threads: &[Sample], x: f64, slot: f64, axis: &Axis) -> Item {
        let (least, most) = extremes(threads);
        let space = (slot * 0.15).max(0.6);
        let up_to = |value: f64, opacity: f64| {
            let top = axis.at(value);
            let area = [x + space / 2.0, top, slot - space, axis.from - top];
            FigureShape::rectangle(area, self.open.colour(self.row), opacity)
        };
        let mut item = Item {
            tooltip: format!("{}: {}", self.name(most), self.amount(most.value)),
            shapes: vec![up_to(least.value, 1.0)],
            ..Item::default()
        };
        if threads.len() > 1 {
            let (count, least) = (threads.len(), self.amount(least.value));
            item.tooltip += &format!(", the maximum of {count} threads. Minimum: {least}");
            item.shapes.push(up_to(most.value, 0.45));
        }
        item
    }

    fn title(&self) -> &'static str {
        let report = self.open.report();
        let leaves_out_loops = !report.is_function(self.row) && !report.is_innermost(self.row);
        match (self.is_in_seconds, leaves_out_loops) {
            (true, false) => "Seconds on each thread",
            (true, true) => "Self seconds on each thread",
            (false, false) => "Percent of each thread's time",
            (false, true) => "Self percent of each thread's time",
        }
    }

    fn legend(&self) -> String {
        let threads = format::count(self.samples.len(), "thread");
        let mean = self.amount(self.mean());
        match (self.process_count, self.samples[0].process.id) {
            (1, _) => format!("{threads} · dashed: mean {mean}"),
            (count, Some(ProcessId::Rank(_))) => format!("{count} ranks · dashed: mean {mean}"),
            (count, _) => format!("{count} processes · dashed: mean {mean}"),
        }
    }

    fn mean(&self) -> f64 {
        let sum: f64 = self.samples.iter().map(|sample| sample.value).sum();
        sum / self.samples.len() as f64
    }

    fn amount(&self, value: f64) -> String {
        if self.is_in_seconds {
            format::seconds(value)
        } else {
            format::percent(value)
        }
    }

    /// The thread as the axis numbers it, with the id that MAQAO's pages give it.
    fn name(&self, sample: &Sample) -> String {
        let threads = &sample.process.threads;
        let id = sample.thread.id;
        let process = match sample.process.id {
            Some(ProcessId::Rank(rank)) if self.process_count > 1 => format!("rank {rank}"),
            Some(ProcessId::Pid(pid)) if self.process_count > 1 => {
                format!("process {} (pid {pid})", number_of_process(sample))
            }
            _ => return format!("thread {} (id {id})", sample.position + 1),
        };
        match threads.len() {
            1 => process,
            _ => format!("thread {id} of {process}"),
        }
    }
}

/// The smallest and the largest sample. `samples` is not empty.
fn extremes<'s, 'a>(samples: &'s [Sample<'a>]) -> (&'s Sample<'a>, &'s Sample<'a>) {
    let furthest = |sign: f64| largest(samples.iter(), |sample| sign * sample.value);
    (
        furthest(-1.0).unwrap_or(&samples[0]),
        furthest(1.0).unwrap_or(&samples[0]),
    )
}

/// Its rank. Process ids are too long for an axis, so those are counted from 1.
fn number_of_process(sample: &Sample) -> usize {
    match sample.process.id {
        Some(ProcessId::Rank(rank)) => rank as usize,
        _ => sample.group + 1,
    }
}

fn write_below(figure: &mut Figure, text: String) {
    figure.draw(FigureShape::text(0.0, figure.height + 11.0, text, "start"));
    figure.height += 16.0;
}

/// Skips labels that would touch the previous one or the edge.
fn draw_labels(figure: &mut Figure, labels: &[(f64, usize)], y: f64) {
    let most = labels.iter().map(|&(_, number)| number).max().unwrap_or(0);
    let width = most.to_string().len() as f64 * DIGIT_WIDTH;
    let mut free_from = 0.0;
    for &(x, number) in labels {
        if x >= free_from && x + width / 2.0 <= figure.width {
            figure.draw(FigureShape::text(x, y, number.to_string(), "middle"));
            free_from = x + width + DIGIT_WIDTH;
        }
    }
}
