//! What each rank and thread spent its time on, as stacked bars.

use super::ChartRequest;
use super::axis::{Axis, TITLE_ROOM};
use super::figure::{Figure, FigureShape, Item, TEXT_CHARACTER, TOP};
use super::legend::LegendEntry;
use crate::report::Category;
use crate::report::details::ThreadTime;
use crate::view::{format, palette};

/// It leaves a line for the title of the axis.
const PLOT_TOP: f64 = TOP + 16.0;
const PLOT_HEIGHT: f64 = 240.0;
const LEFT: f64 = 44.0 + TITLE_ROOM;
/// In pixels. Where there is less for each thread, neighbours share a bar, which shows their mean.
const NARROWEST_SLOT: f64 = 4.0;
const WIDEST_SLOT: f64 = 72.0;

/// From the bottom of a bar up. Every other category is part of the last.
const PARTS: [Category; 4] = [
    Category::APPLICATION,
    Category::MPI,
    Category::OPENMP,
    Category::OTHERS,
];

type Seconds = [f64; PARTS.len()];

pub fn figure(request: &ChartRequest) -> Result<Figure, String> {
    let threads = request.open.thread_times();
    if threads.is_empty() {
        return Err(
            "The time of each thread is in the experiment folder. Open the folder to see it."
                .to_owned(),
        );
    }
    let room = request.width - LEFT;
    let per_bar = (threads.len() as f64 * NARROWEST_SLOT / room)
        .ceil()
        .max(1.0) as usize;
    let names = ThreadNames::new(threads);
    let bars: Vec<(usize, Seconds)> = threads
        .chunks(per_bar)
        .enumerate()
        .map(|(bar, shared)| (bar * per_bar, mean_seconds(shared)))
        .collect();
    let slot = WIDEST_SLOT.min(room / bars.len() as f64);

    let mut title = format!("Time on each of {}", format::count(threads.len(), "thread"));
    if per_bar > 1 {
        title += &format!(" · a bar is the mean of {per_bar}");
    }
    let mut figure = Figure::new(title, request.width);
    let longest = bars
        .iter()
        .map(|(_, seconds)| seconds.iter().sum())
        .fold(0.0, f64::max);
    let axis = Axis::new(longest, PLOT_TOP + PLOT_HEIGHT, PLOT_TOP);
    axis.draw_beside(&mut figure, (LEFT, request.width));
    axis.draw_title(&mut figure, "Seconds");

    let label_width = TEXT_CHARACTER * (names.short(threads.len() - 1).len() + 2) as f64;
    let label_every = (label_width / slot).ceil() as usize;
    for (bar, &(first, seconds)) in bars.iter().enumerate() {
        let x = LEFT + slot * bar as f64;
        let last = (first + per_bar).min(threads.len()) - 1;
        figure.items.push(stacked_bar(
            names.long(first, last),
            seconds,
            (x, slot),
            &axis,
        ));
        if bar % label_every == 0 && x + (slot + label_width) / 2.0 <= request.width {
            figure.draw(FigureShape::text(
                x + slot / 2.0,
                axis.from + 15.0,
                names.short(first),
                "middle",
            ));
        }
    }
    figure.draw(FigureShape::text(
        LEFT + slot * bars.len() as f64 / 2.0,
        axis.from + 33.0,
        names.axis_title(),
        "middle",
    ));
    figure.height = axis.from + 42.0;
    let is_used = |&part: &usize| bars.iter().any(|(_, seconds)| seconds[part] > 0.0);
    figure.legend(&LegendEntry::of_categories(
        (0..PARTS.len()).filter(is_used).map(|part| PARTS[part]),
    ));
    Ok(figure)
}

fn mean_seconds(threads: &[ThreadTime]) -> Seconds {
    let mut mean = Seconds::default();
    for (name, seconds) in threads.iter().flat_map(|thread| &thread.seconds) {
        let part = PARTS
            .iter()
            .position(|part| part.0 == name)
            .unwrap_or(PARTS.len() - 1);
        mean[part] += seconds / threads.len() as f64;
    }
    mean
}

fn stacked_bar(name: String, seconds: Seconds, (x, slot): (f64, f64), axis: &Axis) -> Item {
    let gap = (slot * 0.15).max(0.6);
    let (mut below, mut shapes, mut parts) = (0.0, Vec::new(), Vec::new());
    for (category, seconds) in PARTS
        .into_iter()
        .zip(seconds)
        .filter(|&(_, seconds)| seconds > 0.0)
    {
        let (top, bottom) = (axis.at(below + seconds), axis.at(below));
        shapes.push(FigureShape::rectangle(
            [x + gap / 2.0, top, slot - gap, bottom - top],
            palette::colour(category),
            1.0,
        ));
        parts.push(format!("{} {}", category.title(), format::seconds(seconds)));
        below += seconds;
    }
    Item {
        tooltip: format!("{name}: {}", parts.join(", ")),
        shapes,
        ..Item::default()
    }
}

/// Numbers threads within their process, and processes by MPI rank or else in their order.
struct ThreadNames {
    /// Of each thread: the number of its process, and its own.
    numbers: Vec<(usize, usize)>,
    process_noun: &'static str,
    has_processes: bool,
    has_threads: bool,
}

impl ThreadNames {
    fn new(threads: &[ThreadTime]) -> Self {
        let processes: Vec<&[ThreadTime]> = threads
            .chunk_by(|a, b| (&a.host, a.process) == (&b.host, b.process))
            .collect();
        let numbers = processes.iter().enumerate().flat_map(|(position, own)| {
            let process = own[0].rank.map_or(position, |rank| rank as usize);
            (0..own.len()).map(move |thread| (process, thread))
        });
        Self {
            numbers: numbers.collect(),
            process_noun: if threads[0].rank.is_some() {
                "Rank"
            } else {
                "Process"
            },
            has_processes: processes.len() > 1,
            has_threads: processes.len() < threads.len(),
        }
    }

    fn axis_title(&self) -> String {
        match (self.has_processes, self.has_threads) {
            (true, true) => format!("{}.thread", self.process_noun),
            (true, false) => self.process_noun.to_owned(),
            (false, _) => "Thread".to_owned(),
        }
    }

    fn short(&self, position: usize) -> String {
        let (process, thread) = self.numbers[position];
        match (self.has_processes, self.has_threads) {
            (true, true) => format!("{process}.{thread}"),
            (true, false) => process.to_string(),
            (false, _) => thread.to_string(),
        }
    }

    fn long(&self, first: usize, last: usize) -> String {
        let name = format!("{} {}", self.axis_title(), self.short(first));
        if first == last {
            name
        } else {
            format!("{name} to {}", self.short(last))
        }
    }
}
