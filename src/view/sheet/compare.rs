//! The Compare view: pairs of functions, and under them pairs of loops.

use std::sync::Arc;

use super::{Bar, Column, Field, Sheet, Title, Value, fraction};
use crate::analysis::comparison::{self, Change, Scale};
use crate::analysis::hotspots;
use crate::analysis::pairing::{self, Both, Choice, Confidence, Pair};
use crate::report::{Metric, Outline, Report, RowId, Run, largest_first};
use crate::view::details::{Details, Excerpt, Repairing};
use crate::view::open_run::{matching_rows, title_of};
use crate::view::state::Sort;
use crate::view::workspace::NamedRun;
use crate::view::{format, palette};

/// More than this makes the list of partners useless.
const MOST_CANDIDATES: usize = 200;

/// Two runs with their rows paired, which is the same whichever metric is compared.
pub struct Paired {
    pub sides: Both<NamedRun>,
    pub pairs: Vec<Pair>,
}

impl Paired {
    pub fn new(sides: Both<NamedRun>, choices: &[Choice]) -> Self {
        Self {
            pairs: pairing::pair(sides.each_ref().map(NamedRun::run), choices),
            sides,
        }
    }

    pub fn runs(&self) -> Both<Run<'_>> {
        self.sides.each_ref().map(NamedRun::run)
    }
}

pub struct CompareSheet {
    pub paired: Arc<Paired>,
    pub metric: Metric,
    /// Each node's pair of functions and pair of loops. A last node without one is the remainder.
    nodes: Vec<(usize, Option<usize>)>,
    pub changes: Vec<Change>,
    outline: Outline,
    columns: Vec<Column>,
    longest_bar: f64,
}

impl CompareSheet {
    pub fn new(paired: Arc<Paired>, wanted: Option<Metric>) -> Self {
        let offered = comparison::metrics(paired.runs());
        let metric = wanted
            .filter(|metric| offered.contains(metric))
            .or(offered.first().copied())
            .unwrap_or(Metric::Coverage);
        let scale = Scale::new(paired.runs(), metric);
        let (mut nodes, mut changes) = (Vec::new(), Vec::new());
        for (index, pair) in paired.pairs.iter().enumerate() {
            nodes.push((index, None));
            nodes.extend((0..pair.loops.len()).map(|inner| (index, Some(inner))));
            changes.extend(
                std::iter::once(pair)
                    .chain(&pair.loops)
                    .map(|pair| scale.of_pair(pair)),
            );
        }
        changes.extend(scale.of_remainder());
        let depth = |node| u8::from(matches!(nodes.get(node), Some((_, Some(_)))));
        let outline = Outline::from_depths(&(0..changes.len()).map(depth).collect::<Vec<_>>());
        let (unit, decimals) = (unit_of(metric), metric.info().decimals);
        let value =
            "A function with its loops; a loop's own code. Blank where the row is not listed.";
        let difference =
            "After less before. A row on one side only counts in full, so that the rows add up.";
        let direction = if matches!(metric, Metric::Time | Metric::Slowest) {
            "← faster | slower →"
        } else {
            "← less | more →"
        };
        let columns = vec![
            Column::own(
                "pairing",
                "Pairing",
                None,
                "How sure it is that both sides are the same code. The details say why.",
            ),
            Column::own("before", &format!("Before {unit}"), decimals, value),
            Column::own("after", &format!("After {unit}"), decimals, value),
            Column {
                is_signed: true,
                ..Column::own(
                    "difference",
                    &format!("Difference {unit}"),
                    decimals,
                    difference,
                )
            },
            Column {
                has_bar: true,
                ..Column::own(
                    "size",
                    direction,
                    None,
                    "The difference as a bar. It sorts by size, whichever the direction.",
                )
            },
            Column::own(
                "ratio",
                "After / before",
                Some(2),
                "The ratio of the two values.",
            ),
            Column {
                is_default: false,
                ..Column::own("reason", "Reason", None, "Why the rows are paired.")
            },
            Column {
                is_default: false,
                ..Column::module()
            },
        ];
        let longest_bar = changes
            .iter()
            .filter_map(|change| change.difference)
            .fold(0.0, |most, d| d.abs().max(most));
        Self {
            paired,
            metric,
            nodes,
            changes,
            outline,
            columns,
            longest_bar,
        }
    }

    fn pair(&self, node: usize) -> Option<&Pair> {
        let &(function, inner) = self.nodes.get(node)?;
        let function = &self.paired.pairs[function];
        Some(inner.map_or(function, |inner| &function.loops[inner]))
    }

    /// The side and row that a node is named after.
    fn namesake(&self, node: usize) -> Option<(Run<'_>, RowId)> {
        let pair = self.pair(node)?;
        [1, 0]
            .into_iter()
            .find_map(|side| Some((self.paired.runs()[side], *pair.rows[side].first()?)))
    }

    /// The rows of the other side that an unpaired row could be paired with, largest first.
    fn candidates(&self, node: usize, side: usize) -> Vec<(String, Choice)> {
        let (other, own) = (1 - side, self.pair(node).map(|pair| pair.rows[side][0]));
        let siblings = self.outline.children(self.outline.parent(node));
        let alone = siblings.filter_map(|node| {
            let pair = self.pair(node).filter(|pair| pair.rows[side].is_empty())?;
            Some((
                pair.rows[other][0],
                self.changes[node].values[other].unwrap_or(0.0),
            ))
        });
        let ranked = largest_first(alone.collect(), |(_, value)| *value)
            .into_iter()
            .take(MOST_CANDIDATES);
        let candidate = |(row, value)| {
            let mut choice = [own; 2];
            choice[other] = Some(row);
            let label = format::clipped(&self.paired.sides[other].report.full_label(row), 29);
            (
                format!(
                    "{label} ({} {})",
                    format::fixed(value, 2),
                    unit_of(self.metric)
                ),
                choice,
            )
        };
        ranked.map(candidate).collect()
    }
}

pub fn unit_of(metric: Metric) -> &'static str {
    metric.info().title.rsplit(' ').next().unwrap_or_default()
}

impl Sheet for CompareSheet {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn default_sort(&self) -> Sort {
        Sort {
            column: "size".to_owned(),
            descending: true,
        }
    }

    fn title(&self, node: usize) -> Title {
        let Some((pair, (run, row))) = self.pair(node).zip(self.namesake(node)) else {
            return Title {
                text: "(unlisted code and rounding)".to_owned(),
                ..Title::default()
            };
        };
        let mut title = Title {
            is_guess: false,
            ..title_of(run.report, row)
        };
        let earlier = pair.rows[0]
            .first()
            .map(|&row| self.paired.sides[0].report.label(row));
        if pair.confidence == Confidence::Group {
            title.detail = format!(
                "{} before, {} after",
                pair.rows[0].len(),
                pair.rows[1].len()
            );
            title.badges.clear();
            if title.is_heading {
                title.text = run.report.function_label(row).base.to_owned();
            }
        } else if let Some(earlier) = earlier.filter(|earlier| *earlier != title.text) {
            title.detail = format!("was {earlier}");
        }
        title
    }

    fn value(&self, node: usize, field: Field) -> Value<'_> {
        let change = self.changes[node];
        match (field, self.pair(node)) {
            (Field::Own("before"), _) => change.values[0].into(),
            (Field::Own("after"), _) => change.values[1].into(),
            (Field::Own("difference"), _) => change.difference.into(),
            (Field::Own("size"), _) => change.difference.map(f64::abs).into(),
            (_, None) => Value::Missing,
            (Field::Own("ratio"), _) => change.ratio().into(),
            (Field::Own("reason"), Some(pair)) => pair.reason.into(),
            (Field::Own(_), Some(pair)) if pair.rows[0].is_empty() => "only after".into(),
            (Field::Own(_), Some(pair)) if pair.rows[1].is_empty() => "only before".into(),
            (Field::Own(_), Some(pair)) if pair.reason == pairing::BY_HAND => "by hand".into(),
            (Field::Own(_), Some(pair)) => pair.confidence.name().into(),
            _ => self
                .namesake(node)
                .map_or(Value::Missing, |(run, row)| field.of_row(run, row)),
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let Change {
            difference,
            is_noise,
            ..
        } = self.changes[node];
        let difference = difference?;
        Some(Bar::Change {
            length: fraction(difference.abs(), self.longest_bar).copysign(difference),
            is_faint: is_noise,
            colour: self.namesake(node).map_or(palette::NEUTRAL, |(run, row)| {
                palette::colour(run.category(row))
            }),
        })
    }

    fn row(&self, node: usize, report: &Report) -> Option<RowId> {
        let side = [1, 0]
            .into_iter()
            .find(|&side| std::ptr::eq(&*self.paired.sides[side].report, report))?;
        self.pair(node)?.rows[side].first().copied()
    }

    fn matches(&self, filter: &str) -> Vec<bool> {
        let rows = self
            .paired
            .runs()
            .map(|run| matching_rows(run.report, filter));
        let is_match = |pair: &Pair| {
            (0..2).any(|side| pair.rows[side].iter().any(|row| rows[side][row.index()]))
        };
        (0..self.changes.len())
            .map(|node| self.pair(node).is_some_and(is_match))
            .collect()
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        let runs = self.paired.runs();
        let warm = runs.map(|run| hotspots::above_threshold(run, percent));
        let is_warm = |pair: &Pair| {
            (0..2).any(|side| pair.rows[side].iter().any(|row| warm[side][row.index()]))
        };
        (0..self.changes.len())
            .map(|node| self.pair(node).is_none_or(is_warm))
            .collect()
    }

    fn details(&self, node: usize) -> Option<Details> {
        let (change, unit) = (self.changes[node], unit_of(self.metric));
        let amount = |value: Option<f64>| {
            value.map_or("none".to_owned(), |value| {
                format!("{} {unit}", format::fixed(value, 2))
            })
        };
        let mut details = Details {
            title: self.title(node).text,
            subtitle: "What is left of the whole after all listed functions.".to_owned(),
            figures: vec![
                ("Before".to_owned(), amount(change.values[0])),
                ("After".to_owned(), amount(change.values[1])),
            ],
            remarks: change
                .is_noise
                .then(|| "The difference is within rounding and sampling noise.".to_owned())
                .into_iter()
                .collect(),
            ..Details::default()
        };
        details.figures.extend(change.difference.map(|d| {
            (
                "Difference".to_owned(),
                format!("{} {unit}", format::signed(d, 2)),
            )
        }));
        let Some(pair) = self.pair(node) else {
            return Some(details);
        };
        details.subtitle = format!("{} ({})", pair.reason, pair.confidence.name());
        for (side, heading) in ["Before", "After"].into_iter().enumerate() {
            let report = &self.paired.sides[side].report;
            let names = pair.rows[side]
                .iter()
                .take(10)
                .map(|&row| match pair.rows[side].len() {
                    1 => report.name(row).to_owned(),
                    _ => report.full_label(row),
                });
            details.excerpts.extend(Excerpt::new(
                heading,
                &names.collect::<Vec<_>>().join("\n"),
                "",
            ));
        }
        details.repairing = Some(match pair.rows.iter().position(Vec::is_empty) {
            Some(empty) => Repairing::Pair(self.candidates(node, 1 - empty)),
            None => {
                let before = pair.rows[0].iter().map(|&row| [Some(row), None]);
                Repairing::Unpair(
                    before
                        .chain(pair.rows[1].iter().map(|&row| [None, Some(row)]))
                        .collect(),
                )
            }
        });
        Some(details)
    }
}
