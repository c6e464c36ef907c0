//! MAQAO's advice on a row, in its own words: the Summary page's issues and CQA's report.

use super::RowCode;
use crate::analysis::amdahl;
use crate::analysis::wall_time::{Extent, WallTime};
use crate::report::details::{Advice, Cqa, CqaFigures, CqaPath, Issue, Level, Prose, Topic};
use crate::report::{Metric, largest_first};
use crate::view::details::LabelledValue;
use crate::view::format;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MaqaoAdvice {
    /// What stands in the way of vectorising.
    pub roadblocks: Vec<Issue>,
    /// The rest of the Summary's list.
    pub other_issues: Vec<Issue>,
    /// Why CQA did not analyse the row. Mostly empty.
    pub refusal: Prose,
    /// The number and title of each path, where there are several.
    pub paths: Vec<(u32, String)>,
    /// The index in `paths` of the path that is shown.
    pub path: usize,
    /// The most confident first, and among equals the largest gain.
    pub advice: Vec<AdviceItem>,
    /// Items that ask for no change.
    pub descriptions: Vec<AdviceItem>,
    pub expert_tables: Vec<AdviceItem>,
    pub introduction: Prose,
    pub key_figures: Vec<LabelledValue>,
    pub all_figures: Vec<LabelledValue>,
    /// How the bounds are worked out. Empty where there is none.
    pub formula: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AdviceItem {
    pub advice: Advice,
    /// The most that the whole run could speed up.
    pub gain: Option<f64>,
}

impl MaqaoAdvice {
    /// `chosen` is the number of a path. `None` where MAQAO says nothing of the row.
    pub fn new(code: &RowCode, chosen: Option<u32>) -> Option<Self> {
        let mut all = Self::default();
        for issue in code.run().issues(code.row).unwrap_or_default() {
            let list = if issue.is_roadblock {
                &mut all.roadblocks
            } else {
                &mut all.other_issues
            };
            list.push(issue.clone());
        }
        if let Some(cqa) = code.details().map(|page| &page.cqa) {
            all.refusal = cqa.refusal.clone();
            if let Some(path) = shown_path(cqa, chosen) {
                all.list_paths(cqa, path);
                all.add_path(path, code);
            }
        }
        (all != Self::default()).then_some(all)
    }

    fn list_paths(&mut self, cqa: &Cqa, shown: &CqaPath) {
        let count = cqa.paths.iter().filter(|path| path.number > 0).count();
        for path in cqa.paths.iter().filter(|_| count > 1) {
            if path.number == shown.number {
                self.path = self.paths.len();
            }
            let title = match path.number {
                0 => format!("Average of {count}"),
                number => format!("{number} of {count}"),
            };
            self.paths.push((path.number, title));
        }
    }

    fn add_path(&mut self, path: &CqaPath, code: &RowCode) {
        // CQA looks at the row's own code only, so its speed-ups apply to self time.
        let own = code.run().value(code.row, Metric::SelfCoverage);
        let wall = WallTime::new(code.run());
        let wall_percent = own.map(|_| wall.of_whole_run(wall.percent(code.row, Extent::Own)));
        let items = path.advice.iter().map(|advice| AdviceItem {
            advice: advice.clone(),
            gain: wall_percent
                .zip(speedup(advice, path))
                .map(|(percent, by)| amdahl(percent, by)),
        });
        let mut items = largest_first(items, |item| item.gain.unwrap_or(0.0));
        items.sort_by_key(|item| item.advice.level);
        for item in items {
            let list = match item.advice.level {
                Level::Expert => &mut self.expert_tables,
                _ if item.advice.only_describes => &mut self.descriptions,
                _ => &mut self.advice,
            };
            list.push(item);
        }
        if let (Some(own), Some(wall_percent)) = (own, wall_percent)
            && self.advice.iter().any(|item| item.gain.is_some())
        {
            self.formula = formula(own, wall_percent, !self.paths.is_empty());
        }
        self.introduction = path.introduction.clone();
        self.key_figures = key_figures(&path.figures);
        self.all_figures = path
            .figures
            .all
            .iter()
            .map(|figure| (figure.label.clone(), figure.value.clone()))
            .collect();
    }
}

/// The speed-up in the item's text. For a poorly vectorised loop, CQA gives it only among its
/// figures.
fn speedup(advice: &Advice, path: &CqaPath) -> Option<f64> {
    let is_on_vectors = advice.topic == Topic::Vectorization && !advice.only_describes;
    let of_figures = path.figures.speedup_if_fully_vectorized;
    let of_text = advice.bound.map(|bound| bound.speedup);
    of_text.or(of_figures.filter(|_| is_on_vectors))
}

/// The average of several paths has figures, but not always advice.
fn shown_path(cqa: &Cqa, chosen: Option<u32>) -> Option<&CqaPath> {
    let main = cqa.main_path()?;
    let mut by_preference = [main].into_iter().chain(&cqa.paths);
    let with_advice = by_preference.find(|path| !path.advice.is_empty());
    let chosen = chosen.and_then(|number| cqa.path(number));
    chosen.or(with_advice).or(Some(main))
}

fn formula(own_percent: f64, wall_percent: f64, has_several_paths: bool) -> String {
    let (own, wall) = (format::percent(own_percent), format::percent(wall_percent));
    let share = if own == wall {
        format!("{own} of the run")
    } else {
        format!("{own} of the samples but at most {wall} of the wall time")
    };
    let on_path = if has_several_paths {
        ", as if all of it were on this path"
    } else {
        ""
    };
    format!(
        "Each bound applies CQA's speed-up to this code's self time, {share}{on_path}. \
         CQA assumes that all data is in L1, and the gains do not add up."
    )
}

fn key_figures(figures: &CqaFigures) -> Vec<LabelledValue> {
    let cycles = figures.cycles.map(|cycles| format::fixed(cycles, 2));
    let bottlenecks = Some(figures.bottlenecks.join(", ")).filter(|units| !units.is_empty());
    let entries = [
        ("Cycles per iteration", cycles),
        (
            "Vectorised",
            figures.vectorization_ratio.map(format::percent),
        ),
        (
            "Vector length used",
            figures.vector_length_use.map(format::percent),
        ),
        (
            "Speed-up if fully vectorised",
            figures.speedup_if_fully_vectorized.map(format::factor),
        ),
        ("Bottlenecks", bottlenecks),
    ];
    entries
        .into_iter()
        .filter_map(|(label, value)| Some((label.to_owned(), value?)))
        .collect()
}

impl AdviceItem {
    /// Empty where MAQAO gives no bound.
    pub fn bound(&self) -> String {
        match self.gain {
            None => String::new(),
            Some(gain) if gain < 1.001 => "whole run under 1.001×".to_owned(),
            Some(gain) if gain < 1.1 => format!("whole run at most {}×", format::fixed(gain, 3)),
            Some(gain) => format!("whole run at most {}×", format::fixed(gain, 2)),
        }
    }

    /// MAQAO's word for how sure it is.
    pub fn level(&self) -> &'static str {
        match self.advice.level {
            Level::Gain => "gain",
            Level::Potential => "potential",
            Level::Hint => "hint",
            Level::Expert => "expert",
        }
    }

    /// The title of its folded part, if it has one.
    pub fn more(&self) -> Option<&'static str> {
        match (
            self.advice.details.is_empty(),
            self.advice.workaround.is_empty(),
        ) {
            (false, false) => Some("Details and workaround"),
            (false, true) => Some("Details"),
            (true, false) => Some("Workaround"),
            (true, true) => None,
        }
    }

    /// Whether its text is shown without a click.
    pub fn is_confident(&self) -> bool {
        self.advice.level == Level::Gain
    }
}
