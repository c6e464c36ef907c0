//! A study of two factors as a grid: the first down, and the second across.

use super::group::{StudyMember, StudyRuns};
use crate::document::settings::options::Options;
use crate::view::format;
use crate::view::verdict::{TextTable, time_name};

/// With more levels across, neither a table nor groups of bars can be read.
pub const MOST_ACROSS: usize = 8;

pub struct Pivot<'a> {
    /// The levels of the second factor.
    pub across: Vec<String>,
    /// Each level of the first, with its run for each of the second.
    pub lines: Vec<(String, Vec<Option<StudyMember<'a>>>)>,
}

impl<'a> Pivot<'a> {
    /// `None` unless two factors tell the runs apart.
    pub fn of(group: &'a StudyRuns) -> Option<Self> {
        let groups = group.study().by_first_level();
        let mut across: Vec<String> = Vec::new();
        // The fullest level has the others' levels in their order.
        for rows in crate::report::largest_first(&groups, |rows| rows.len() as f64) {
            for level in rows.iter().map(|&row| group.member(row).other_levels()) {
                if !across.contains(&level) {
                    across.push(level);
                }
            }
        }
        if group.study().factors.len() != 2 || across.len() > MOST_ACROSS {
            return None;
        }
        let line = |rows: &Vec<usize>| {
            let members = || rows.iter().map(|&row| group.member(row));
            let cell = |level: &String| members().find(|it| it.other_levels() == *level);
            let cells = across.iter().map(cell).collect();
            (group.member(rows[0]).first_level(), cells)
        };
        let lines = groups.iter().map(line).collect();
        Some(Self { across, lines })
    }
}

/// `Total Time (s) by version and compiler`
pub fn title(group: &StudyRuns) -> String {
    let factors = group.study().factors.iter().map(|factor| factor.title());
    let time = time_name(group.study().clock.basis);
    format!("{time} ({}) by {}", group.unit(), format::listed(factors))
}

pub fn table(group: &StudyRuns) -> Option<TextTable> {
    let Pivot { across, lines } = Pivot::of(group)?;
    let cell = |member: Option<StudyMember>| Some(format::fixed(member?.seconds()?, 2));
    let lines = lines.into_iter().map(|(level, members)| {
        let cells = members.into_iter().map(|it| cell(it).unwrap_or_default());
        [level].into_iter().chain(cells).collect()
    });
    let corner = group.study().factors[0].title().to_owned();
    Some(TextTable {
        title: title(group),
        header: [corner].into_iter().chain(across).collect(),
        lines: lines.collect(),
    })
}
