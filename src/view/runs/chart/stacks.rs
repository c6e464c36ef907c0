//! The chart of the runs as lengths instead of shapes, to be laid out at any width.

use super::layers::Layers;
use super::{MOST_PROGRAMS, plot, scaling_remark, title};
use crate::view::runs::{RunsSheet, StudyMember};
use crate::view::sheet::fraction;

/// The runs of one program.
pub struct StackedBars {
    pub title: String,
    /// The label and colour of each layer.
    pub keys: Vec<(String, String)>,
    pub bars: Vec<StackedBar>,
    pub remark: Option<&'static str>,
}

pub struct StackedBar {
    pub name: String,
    pub figures: String,
    /// The colour of each layer, and its length as a fraction of the longest bar.
    pub parts: Vec<(String, f64)>,
}

/// One chart for each study that the page draws.
pub fn stacked_bars(sheet: &RunsSheet, mut shown: Vec<StudyMember>) -> Vec<StackedBars> {
    shown.retain(|member| member.is_drawn(sheet));
    let programs = shown.chunk_by(|a, b| std::ptr::eq(a.group, b.group));
    programs.take(MOST_PROGRAMS).map(of_program).collect()
}

fn of_program(members: &[StudyMember]) -> StackedBars {
    let layers = Layers::of(members[0].group);
    let longest = plot::longest_time(members);
    let bar = |&member: &StudyMember| StackedBar {
        name: member.name().to_owned(),
        figures: plot::figures(member),
        parts: (layers.parts(member).iter())
            .map(|part| (part.layer.flat_colour(), fraction(part.seconds, longest)))
            .collect(),
    };
    StackedBars {
        title: title(members),
        keys: (layers.used_by(members).iter())
            .map(|layer| (layer.label.clone(), layer.flat_colour()))
            .collect(),
        bars: members.iter().map(bar).collect(),
        remark: scaling_remark(members),
    }
}
