//! The chart of the runs: a bar for each, stacked by its hottest functions and unprofiled time.
//!
//! It has the runs that the table shows, in the table's order. Each program has a legend and an
//! axis of its own.

mod layers;
mod plot;
mod stacks;

use super::{ProgramRun, RunsSheet};
use crate::analysis::comparison::Basis;
use crate::view::chart::{Figure, FigureShape};
use crate::view::format;
use crate::view::table::Table;
use layers::Layers;
pub use stacks::{StackedBars, stacked_bars};

const MOST_PROGRAMS: usize = 8;
/// With more runs than this, bars stand upright and lose their names.
const MOST_NAMED_BARS: usize = 60;
const LINE: f64 = 20.0;

/// The chart, or why there is none.
pub fn figure(sheet: &RunsSheet, table: &Table, width: f64) -> Result<Figure, String> {
    let mut shown = sheet.shown(table);
    let listed = shown.len();
    shown.retain(|member| member.stack().is_some());
    let programs: Vec<&[ProgramRun]> = shown
        .chunk_by(|a, b| std::ptr::eq(a.group, b.group))
        .collect();

    let mut figure = match &programs[..] {
        [] if listed == 0 => return Err("The table shows no run.".to_owned()),
        [] => return Err("These runs have no times to draw.".to_owned()),
        [members] => Figure::new(title(members), width),
        _ => Figure::new("Each program on its own scale".to_owned(), width),
    };
    figure.height = LINE + 4.0;
    for members in programs.iter().take(MOST_PROGRAMS) {
        if programs.len() > 1 {
            write_line(&mut figure, title(members));
        }
        draw_program(&mut figure, members);
    }

    let drawn: usize = programs.iter().take(MOST_PROGRAMS).map(|m| m.len()).sum();
    if drawn < listed {
        let runs = format::count(listed - drawn, "run");
        write_line(
            &mut figure,
            format!("Not drawn: {runs}, listed in the table."),
        );
    }
    if let Some(remark) = scaling_remark(&shown) {
        write_line(&mut figure, remark.to_owned());
    }
    Ok(figure)
}

fn scaling_remark(members: &[ProgramRun]) -> Option<&'static str> {
    let mut stacks = members.iter().filter_map(|member| member.stack());
    let is_scaled = stacks.any(|stack| stack.is_scaled);
    is_scaled.then_some("Profiled time over the Total Time is scaled to fit.")
}

fn title(members: &[ProgramRun]) -> String {
    let group = members[0].group;
    let mut runs = format::count(group.len(), "run");
    if members.len() < group.len() {
        runs = format!("{} of {runs}", members.len());
    }
    format!("{}: time of {runs}, by function", group.program.name)
}

fn draw_program(figure: &mut Figure, members: &[ProgramRun]) {
    let layers = Layers::of(members[0].group);
    layers.draw_legend(figure, members);
    let unit = match members[0].group.ranking.basis {
        Basis::TotalTime => "Total Time (s)",
        Basis::ProfiledTime => "Profiled time (s)",
    };
    if members.len() <= MOST_NAMED_BARS {
        plot::bars(figure, &layers, members, unit);
    } else {
        plot::columns(figure, &layers, members, unit);
    }
}

/// Adds a line of text at the bottom.
fn write_line(figure: &mut Figure, text: String) {
    figure.height += LINE;
    figure.draw(FigureShape::text(0.0, figure.height - 6.0, text, "start"));
}
