//! The Runs table's own columns, and what each run has in them.

use super::group::{FollowedCode, ProgramRun, ProgramRuns};
use crate::analysis::comparison::Basis;
use crate::analysis::counts::ThreadCounts;
use crate::analysis::pairing::Confidence;
use crate::analysis::runs::{self, OptionChange};
use crate::analysis::summary;
use crate::report::{Metric, RowId, Run};
use crate::view::sheet::{CellValue, ColumnField, TableColumn};
use crate::view::{counts, format};

const TOTAL: &str = "total";
const PROFILED: &str = "profiled";
const SPEEDUP: &str = "speedup";
const STEP: &str = "step";
const FOLLOWED: &str = "followed";
const FOLLOWED_VECTORISED: &str = "followed_vectorised";
const FOLLOWED_AS: &str = "followed_as";
const HOTTEST: &str = "hottest";
const SELF_TIME: &str = "self_time";
const VECTORISED: &str = "vectorised";
const COUNTS: &str = "counts";
const COMPILER: &str = "compiler";
const OPTIONS: &str = "options";
const ARGUMENTS: &str = "arguments";
pub const DATE: &str = "date";

const LONGEST_NAME_IN_TITLE: usize = 24;

/// Key, title, decimals and help.
#[rustfmt::skip]
const COLUMNS: [(&str, &str, Option<usize>, &str); 15] = [
    (TOTAL, "Total s", Some(2), "MAQAO's Total Time: what the user waited for."),
    (PROFILED, "Profiled s", Some(2), "The time that coverage is a share of."),
    (SPEEDUP, "Speed-up", Some(2), "The baseline's time over this run's. Faint where the arguments differ."),
    (STEP, "Change s", Some(2), "Against the run before. Faint within noise, and where the arguments differ."),
    (FOLLOWED, "s", Some(2), "The followed function with its loops and clones, or the followed loop's own code."),
    (FOLLOWED_VECTORISED, "Its vect. %", Some(0), "The share of the followed loop's instructions that are vectorised."),
    (FOLLOWED_AS, "Found", None, "How sure it is that this is the followed code."),
    (HOTTEST, "Hottest code", None, "The function or loop with the most time in its own code."),
    (SELF_TIME, "Self s", Some(2), "The hottest code's own time."),
    (VECTORISED, "Vectorised %", Some(0), "The share of the hottest loop's instructions that are vectorised."),
    (COUNTS, "Ranks × threads", None, "The processes that MAQAO observed, and the threads of each."),
    (COMPILER, "Compiler", None, "What most of the run's time was built with."),
    (OPTIONS, "Options that changed", None, "Compiler options against the run before. The first run has all of its own."),
    (ARGUMENTS, "Arguments", None, "The command line, without the executable."),
    (DATE, "Date", None, "When the run was made, in its machine's local time."),
];

/// How a cell is drawn, where that is more than its text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellStyle<'a> {
    Plain,
    /// The value may mislead: it is within noise, or the inputs differ.
    Faint,
    Faster,
    Slower,
    /// A row of the run, which can be followed.
    Code(RowId),
    Options {
        removed: &'a [String],
        added: &'a [String],
    },
}

/// The columns in which some run has a value.
pub fn of(groups: &[ProgramRuns]) -> Vec<TableColumn> {
    let members = || groups.iter().flat_map(ProgramRuns::members);
    let followed_code = groups.iter().find_map(|group| group.followed_code.as_ref());
    let mut columns = Vec::new();
    for (key, title, decimals, help) in COLUMNS {
        if !members().any(|member| member.value(key) != CellValue::Missing) {
            continue;
        }
        let mut column = TableColumn::own(key, title, decimals, help);
        match (key, followed_code) {
            (STEP, _) => column.is_signed = true,
            (PROFILED, _) => column.is_default = groups.iter().any(is_by_profiled_time),
            (ARGUMENTS, _) => {
                column.is_default = members().any(|member| member.standing().has_other_input)
            }
            (FOLLOWED, Some(followed_code)) => column.title = title_of_followed(followed_code),
            _ => {}
        }
        columns.push(column);
    }
    columns
}

fn is_by_profiled_time(group: &ProgramRuns) -> bool {
    group.ranking.basis == Basis::ProfiledTime
}

fn title_of_followed(followed_code: &FollowedCode) -> String {
    format!(
        "{}, s",
        format::clipped(&followed_code.name, LONGEST_NAME_IN_TITLE)
    )
}

/// These columns appear with the selection, so the user's choice of columns does not hide them.
pub fn is_of_followed(column: &TableColumn) -> bool {
    column.key.starts_with(FOLLOWED)
}

impl<'a> ProgramRun<'a> {
    pub(super) fn value(self, key: &str) -> CellValue<'a> {
        let (run, standing, followed_match) = (self.run(), self.standing(), self.followed_match());
        let (info, hottest) = (run.info(), self.hottest());
        let written =
            |text: Option<String>| text.map_or(CellValue::Missing, |t| CellValue::Text(t.into()));
        match key {
            TOTAL => info.total_seconds.into(),
            PROFILED => summary::profiled_seconds(run).into(),
            SPEEDUP if self.group.len() > 1 => standing.speedup.into(),
            STEP => standing.step.map(|step| step.seconds).into(),
            FOLLOWED => followed_match.and_then(|found| found.seconds).into(),
            FOLLOWED_VECTORISED => followed_match.and_then(|found| found.vectorised).into(),
            FOLLOWED_AS if self.group.followed_code.is_some() => self.match_confidence().into(),
            HOTTEST => written(hottest.map(|row| runs::code_name(run.report, row))),
            SELF_TIME => hottest.and_then(|row| run.own(row, Metric::Time)).into(),
            VECTORISED => hottest
                .and_then(|row| run.value(row, Metric::VectorRatio))
                .into(),
            COUNTS => written(ranks_and_threads(run)),
            COMPILER => info.compiler.as_ref().map_or("", |own| &own.name).into(),
            OPTIONS => written(in_words(self.options())),
            ARGUMENTS => runs::arguments(run).unwrap_or_default().into(),
            DATE => written(info.date.map(|date| date.to_string())),
            _ => CellValue::Missing,
        }
    }

    /// All that the filter looks in. It has the run's own flags, not those that it dropped.
    pub(super) fn searched_text(self) -> String {
        let run = self.run();
        let mut texts = vec![self.name().to_owned()];
        texts.extend(self.hottest().map(|row| runs::code_name(run.report, row)));
        if let Some(compiler) = &run.info().compiler {
            texts.extend([compiler.name.clone(), compiler.flags.join(" ")]);
        }
        texts.join("\n")
    }

    fn match_confidence(self) -> &'static str {
        match self.followed_match().map(|found| found.confidence) {
            Some(Confidence::Certain) => "",
            Some(Confidence::Probable) => "probably",
            Some(Confidence::Group) => "among others",
            Some(Confidence::Unpaired) | None => "not listed",
        }
    }

    pub fn look(self, field: ColumnField) -> CellStyle<'a> {
        let standing = self.standing();
        match (field, standing.step, self.options()) {
            (ColumnField::Own(SPEEDUP), ..) if standing.has_other_input => CellStyle::Faint,
            (ColumnField::Own(STEP), Some(step), _) if step.is_noise || !step.is_like_for_like => {
                CellStyle::Faint
            }
            (ColumnField::Own(STEP), Some(step), _) if step.seconds < 0.0 => CellStyle::Faster,
            (ColumnField::Own(STEP), Some(_), _) => CellStyle::Slower,
            (ColumnField::Own(HOTTEST), ..) => {
                self.hottest().map_or(CellStyle::Plain, CellStyle::Code)
            }
            (ColumnField::Own(OPTIONS), _, OptionChange::Changed { removed, added, .. })
                if !(removed.is_empty() && added.is_empty()) =>
            {
                CellStyle::Options { removed, added }
            }
            _ => CellStyle::Plain,
        }
    }
}

/// A pasted table gives only the thread count.
fn ranks_and_threads(run: Run) -> Option<String> {
    let of_run = ThreadCounts::of(run)?;
    Some(match run.info().processes {
        Some(_) => counts::as_product(of_run),
        None => counts::in_words(of_run),
    })
}

fn in_words(change: &OptionChange) -> Option<String> {
    let (removed, added, is_partial) = match change {
        OptionChange::Unknown => return None,
        OptionChange::First(flags) => return Some(flags.join(" ")),
        OptionChange::Changed {
            removed,
            added,
            is_partial,
        } => (removed.join(" "), added.join(" "), *is_partial),
    };
    Some(match (&*removed, &*added) {
        ("", "") if is_partial => "not known: MAQAO cut the list".to_owned(),
        ("", "") => "none".to_owned(),
        ("", _) => format!("with {added}"),
        (_, "") => format!("without {removed}"),
        _ => format!("with {added}; without {removed}"),
    })
}
