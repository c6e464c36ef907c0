//! The chart of the runs: a bar for each, stacked by its hottest functions and unprofiled time.
//!
//! It has the runs that the table shows, in the table's order. Each study has a legend and an
//! axis of its own. A study of two factors is drawn alone, as [groups of bars](grouped).

mod grouped;
mod layers;
mod plot;
mod stacks;

use super::{RunsSheet, StudyMember};
use crate::analysis::comparison::Basis;
use crate::view::chart::{Figure, FigureShape};
use crate::view::format;
use crate::view::table::Table;
use crate::view::verdict::time_name;
use layers::Layers;
pub use stacks::{StackedBars, stacked_bars};

const MOST_PROGRAMS: usize = 8;
/// With more runs than this, bars stand upright and lose their names.
const MOST_NAMED_BARS: usize = 60;
const LINE: f64 = 20.0;

/// The chart, or why there is none.
pub fn figure(sheet: &RunsSheet, table: &Table, width: f64) -> Result<Figure, String> {
    if let Some(figure) = sheet
        .groups
        .first()
        .and_then(|it| grouped::figure(it, width))
    {
        return Ok(figure);
    }
    let mut shown = sheet.shown(table);
    let listed = shown.len();
    shown.retain(|member| member.is_drawn(sheet));
    let programs: Vec<&[StudyMember]> = shown
        .chunk_by(|a, b| std::ptr::eq(a.group, b.group))
        .collect();

    let mut figure = match &programs[..] {
        [] if listed == 0 => return Err("The table shows no run.".to_owned()),
        [] => return Err("These runs have no times to draw.".to_owned()),
        [members] => Figure::new(title(members), width),
        _ => Figure::new("Each study on its own scale".to_owned(), width),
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

impl StudyMember<'_> {
    /// Where there is a ranking, the chart is of that, and of the study in which code is followed.
    fn is_drawn(self, sheet: &RunsSheet) -> bool {
        let has_ranking = sheet.groups.first().is_some_and(|it| it.is_ranked());
        let is_wanted = self.group.is_ranked() || self.group.followed_code.is_some();
        self.stack().is_some() && (is_wanted || !has_ranking)
    }
}

fn scaling_remark(members: &[StudyMember]) -> Option<&'static str> {
    if (members.iter()).any(|it| it.group.study().clock.basis == Basis::SampledSpan) {
        return Some("Each bar is the wall time, split by the functions' shares.");
    }
    let mut stacks = members.iter().filter_map(|member| member.stack());
    let is_scaled = stacks.any(|stack| stack.is_scaled);
    is_scaled.then_some("Profiled time over the Total Time is scaled to fit.")
}

fn title(members: &[StudyMember]) -> String {
    let group = members[0].group;
    let runs = members.iter().map(|member| member.repeats().len()).sum();
    format!(
        "{}: time of {}, by function",
        group.open.name,
        format::count(runs, "run")
    )
}

fn draw_program(figure: &mut Figure, members: &[StudyMember]) {
    let layers = Layers::of(members[0].group);
    layers.draw_legend(figure, members);
    let group = members[0].group;
    let unit = &format!(
        "{} ({})",
        time_name(group.study().clock.basis),
        group.unit()
    );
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
