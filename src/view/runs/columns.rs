//! The Runs table's own columns, and what each run has in them.

use super::group::{FollowedCode, StudyMember, StudyRuns};
use crate::analysis::comparison::Basis;
use crate::analysis::counts::ThreadCounts;
use crate::analysis::pairing::Confidence;
use crate::analysis::runs;
use crate::analysis::study::{Factor, RunOrder, StudyStep};
use crate::analysis::summary;
use crate::document::settings::options::Options;
use crate::report::{Metric, Report, RowId, Run};
use crate::view::sheet::{CellValue, ColumnField, TableColumn};
use crate::view::verdict::noise;
use crate::view::{counts, format};

const TOTAL: &str = "total";
const PROFILED: &str = "profiled";
const RANGE: &str = "range";
const REPEATS: &str = "repeats";
const GAIN: &str = "gain";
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
const DATE: &str = "date";

const LONGEST_NAME_IN_TITLE: usize = 24;

/// Key, title, decimals and help.
#[rustfmt::skip]
const COLUMNS: [(&str, &str, Option<usize>, &str); 18] = [
    (TOTAL, "Total s", Some(2), "MAQAO's Total Time: the wall time of the run."),
    (PROFILED, "Profiled s", Some(2), "The time that the percentages refer to."),
    (RANGE, "Range s", None, "The fastest and the slowest repeat."),
    (REPEATS, "Repeats", Some(0), "The number of identical runs. The time is their median."),
    (SPEEDUP, "Speed-up", Some(2), "The baseline's time over this run's. Blank for a run that is not ranked."),
    (GAIN, "Against the previous", None, "Against the run before that differs only in the first factor."),
    (STEP, "Change s", Some(2), "The same as a difference. Faint within noise."),
    (FOLLOWED, "s", Some(2), "The tracked function with its loops and clones, or the tracked loop's own code."),
    (FOLLOWED_VECTORISED, "Tracked vect. %", Some(0), "The share of the tracked loop's instructions that are vectorised."),
    (FOLLOWED_AS, "Found", None, "The confidence that this is the tracked code."),
    (HOTTEST, "Hottest code", None, "The function or loop with the most time in its own code."),
    (SELF_TIME, "Self s", Some(2), "The hottest code's own time."),
    (VECTORISED, "Vectorised %", Some(0), "The share of the hottest loop's instructions that are vectorised."),
    (COUNTS, "Ranks × threads", None, "The processes that the profiler observed, and the threads of each."),
    (COMPILER, "Compiler", None, "What most of the run's time was built with."),
    (OPTIONS, "Flags that differ", None, "The flags that matter, without those that all runs have."),
    (ARGUMENTS, "Arguments", None, "The command line, without the executable."),
    (DATE, "Date", None, "When the run was made, in its machine's local time."),
];

/// How a cell is drawn, where that is more than its text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellStyle {
    Plain,
    /// It is within noise.
    Faint,
    Faster,
    Slower,
    /// A row of the run, which can be followed.
    Code(RowId),
    Flags,
}

/// The columns in which some run has a value.
pub fn of(groups: &[StudyRuns]) -> Vec<TableColumn> {
    let members = || groups.iter().flat_map(StudyRuns::members);
    let followed_code = groups.iter().find_map(|group| group.followed_code.as_ref());
    let mut columns = Vec::new();
    for (key, title, decimals, help) in COLUMNS {
        if !members().any(|member| member.value(key) != CellValue::Missing) {
            continue;
        }
        let mut column = TableColumn::own(key, title, decimals, help);
        let main = &groups[0];
        let varies = |factor| groups.iter().any(|it| it.study().varying.contains(&factor));
        let has_repeats = main.members().any(|member| member.repeat_count() > 1);
        match key {
            TOTAL if has_repeats => column.title = "Median s".to_owned(),
            TOTAL if main.study().clock.basis == Basis::SampledSpan => {
                column.title = "Wall s".to_owned();
                column.help = "From the first sample to the last.".to_owned();
            }
            PROFILED if main.study().clock.basis == Basis::CpuTime => {
                column.title = "CPU s".to_owned()
            }
            RANGE | REPEATS => column.is_default = has_repeats,
            PROFILED => column.is_default = groups.iter().any(is_by_profiled_time),
            SPEEDUP => column.decimals = Some(speedup_decimals(groups)),
            GAIN => {
                let factor = main.study().factors.first().map_or("run", |it| it.title());
                column.title = format!("{title} {factor}");
            }
            STEP => {
                (column.is_signed, column.is_default) =
                    (true, !has_repeats && main.study().factors.len() == 1)
            }
            FOLLOWED => column.title = followed_code.map(title_of_followed).unwrap_or_default(),
            COUNTS => column.is_default = varies(Factor::Counts) || !main.is_ranked(),
            COMPILER => {
                column.is_default = !main.study().factors.contains(&Factor::Compiler)
                    && (varies(Factor::Compiler) || !main.is_ranked())
            }
            ARGUMENTS => {
                column.is_default = members().any(|it| it.value(key) != main.baseline().value(key))
            }
            SELF_TIME | VECTORISED => column.is_default = !has_repeats,
            DATE => column.is_default = main.study().order == RunOrder::Date,
            _ => {}
        }
        if let Some(start) = column.title.strip_suffix(" s") {
            column.title = format!("{start} {}", main.unit());
        }
        columns.push(column);
    }
    columns
}

fn is_by_profiled_time(group: &StudyRuns) -> bool {
    matches!(
        group.study().clock.basis,
        Basis::ProfiledTime | Basis::CpuTime
    )
}

/// Enough that the slowest run's speed-up has two digits, and does not read 0.00.
fn speedup_decimals(groups: &[StudyRuns]) -> usize {
    let members = groups.iter().flat_map(StudyRuns::members);
    let least = members.filter_map(StudyMember::speedup).fold(1.0, f64::min);
    ((1.0 - least.log10().floor()) as usize).clamp(2, 9)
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

impl<'a> StudyMember<'a> {
    pub(super) fn value(self, key: &str) -> CellValue<'a> {
        let (run, followed_match) = (self.run(), self.followed_match());
        let repeats = self.range().filter(|range| range.count > 1);
        let (info, hottest) = (run.info(), self.hottest());
        let written =
            |text: Option<String>| text.map_or(CellValue::Missing, |t| CellValue::Text(t.into()));
        match key {
            TOTAL if is_by_profiled_time(self.group) => info.total_seconds.into(),
            PROFILED if !is_by_profiled_time(self.group) => summary::profiled_seconds(run).into(),
            TOTAL | PROFILED => self.seconds().into(),
            RANGE => written(repeats.map(noise::span)),
            REPEATS => repeats.map(|range| range.count as f64).into(),
            SPEEDUP => self.speedup().into(),
            GAIN => written(self.step().map(step_in_words)),
            STEP => self.step().map(|step| step.durations.difference()).into(),
            FOLLOWED => followed_match.and_then(|found| found.seconds).into(),
            FOLLOWED_VECTORISED => followed_match.and_then(|found| found.vectorised).into(),
            FOLLOWED_AS if self.group.followed_code.is_some() => self.match_confidence().into(),
            HOTTEST => written(hottest.map(|row| name_with_function(run.report, row))),
            SELF_TIME => hottest.and_then(|row| run.own(row, Metric::Time)).into(),
            VECTORISED => hottest
                .and_then(|row| run.value(row, Metric::VectorRatio))
                .into(),
            COUNTS => written(ranks_and_threads(run)),
            COMPILER => info.compiler.as_ref().map_or("", |own| &own.name).into(),
            OPTIONS => written(
                self.own_flags()
                    .map(|it| it.join(" "))
                    .filter(|it| !it.is_empty()),
            ),
            ARGUMENTS => {
                let command = info.arguments.as_deref().unwrap_or_default();
                command
                    .trim_start_matches("<executable>")
                    .trim_start()
                    .into()
            }
            DATE => written(info.date.map(|date| date.to_string())),
            _ => CellValue::Missing,
        }
    }

    /// All that the filter looks in.
    pub(super) fn searched_text(self) -> String {
        let run = self.run();
        let mut texts = vec![self.name().to_owned(), runs::executable(run).to_owned()];
        texts.extend(
            self.hottest()
                .map(|row| name_with_function(run.report, row)),
        );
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

    pub fn look(self, field: ColumnField) -> CellStyle {
        match (field, self.step()) {
            (ColumnField::Own(GAIN | STEP), Some(step)) if step.is_gain() => CellStyle::Faster,
            (ColumnField::Own(GAIN | STEP), Some(step)) if step.is_loss() => CellStyle::Slower,
            (ColumnField::Own(GAIN | STEP | RANGE), _) => CellStyle::Faint,
            (ColumnField::Own(HOTTEST), _) => {
                self.hottest().map_or(CellStyle::Plain, CellStyle::Code)
            }
            (ColumnField::Own(OPTIONS), _) => CellStyle::Flags,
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

fn step_in_words(step: StudyStep) -> String {
    match step.durations.speedup() {
        _ if step.durations.is_noise() => "within noise".to_owned(),
        speedup if speedup > 1.0 => format!("{} faster", format::times(speedup)),
        speedup => format!("{} slower", format::times(1.0 / speedup)),
    }
}

/// `heat.c:43-49 in diffuse`. Labelling all functions of every run would take too long.
fn name_with_function(report: &Report, row: RowId) -> String {
    let name = runs::code_name(report, row);
    match report.row(row).site.and_then(|site| site.lines) {
        Some(_) => format!(
            "{name} in {}",
            runs::code_name(report, report.function_of(row))
        ),
        None => name,
    }
}
