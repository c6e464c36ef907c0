//! The hottest source lines of a whole run, which is one of the groupings of Groups.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Bar, CellValue, ColumnField, Sheet, Summing, TableColumn, fraction};
use crate::analysis::sampled_code::{HotLine, hottest_lines};
use crate::analysis::summary;
use crate::document::filter::{Term, matching_with_loops};
use crate::document::settings::code::LineTarget;
use crate::document::settings::table::{NAME, NodeKey, Sort};
use crate::report::samples::Samples;
use crate::report::{Metric, Outline, Report, RowId};
use crate::symbol::file_name;
use crate::view::title::Title;
use crate::view::{OpenRun, format, headline, palette};

const SHARE: &str = "coverage";
const SECONDS: &str = "time";
const FUNCTION: &str = "function";
const SOURCE: &str = "source";

pub struct LineSheet {
    open: OpenRun,
    samples: Arc<Samples>,
    lines: Vec<HotLine>,
    /// Of each line, where the page of some row has it.
    texts: Vec<String>,
    seconds: Option<f64>,
    outline: Outline,
    columns: Vec<TableColumn>,
}

impl LineSheet {
    /// `None` unless some sample has a source line.
    pub fn new(open: OpenRun) -> Option<Self> {
        let samples = Arc::clone(open.samples()?);
        let lines = Some(hottest_lines(&samples)).filter(|lines| !lines.is_empty())?;
        let figure = |key, title, help| TableColumn {
            summing: Summing::EveryLine,
            ..TableColumn::own(key, title, Some(2), help)
        };
        let seconds = summary::profiled_seconds(open.run());
        let texts = texts_of(&lines, &samples, &open);
        let mut columns = vec![
            TableColumn::own(
                FUNCTION,
                "Function",
                None,
                "The function that has the most samples on this line.",
            ),
            TableColumn {
                has_bar: true,
                ..figure(
                    SHARE,
                    "Share %",
                    "The share of the run's samples on this line.",
                )
            },
        ];
        let title = open.run().title_of(Metric::Time);
        columns
            .extend(seconds.map(|_| figure(SECONDS, title, "Its share times the profiled time.")));
        if texts.iter().any(|text| !text.is_empty()) {
            columns.push(TableColumn::own(
                SOURCE,
                "Source",
                None,
                "The text of the line.",
            ));
        }
        Some(Self {
            texts,
            seconds,
            outline: Outline::from_depths(&vec![0; lines.len()]),
            open,
            samples,
            lines,
            columns,
        })
    }

    fn file(&self, node: usize) -> &str {
        file_name(&self.samples.files[self.lines[node].file])
    }
}

fn texts_of(lines: &[HotLine], samples: &Samples, open: &OpenRun) -> Vec<String> {
    let mut known: BTreeMap<(&str, u32), &str> = BTreeMap::new();
    for file in open.details().iter().flat_map(|(_, page)| &page.source) {
        known.extend(
            file.lines
                .iter()
                .map(|line| ((file.path.as_str(), line.number), line.text.trim())),
        );
    }
    let text_of = |hot: &HotLine| {
        known
            .get(&(samples.files[hot.file].as_str(), hot.line))
            .copied()
    };
    lines
        .iter()
        .map(|hot| text_of(hot).unwrap_or_default().to_owned())
        .collect()
}

impl Sheet for LineSheet {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    fn name_column(&self) -> TableColumn {
        TableColumn::own(NAME, "Line", None, "A source file and a line of it.")
    }

    fn default_sort(&self) -> Sort {
        Sort::largest_first(SHARE)
    }

    fn key(&self, node: usize) -> NodeKey {
        let name = self.label(node);
        match self.lines[node].row {
            Some(row) => NodeKey::Member(name, row),
            None => NodeKey::Group(name),
        }
    }

    fn title(&self, node: usize) -> Title {
        let text = format!("{}:{}", self.file(node), self.lines[node].line);
        Title {
            full_name: text.clone(),
            text,
            ..Title::default()
        }
    }

    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_> {
        let (line, report) = (&self.lines[node], self.open.report());
        match field {
            ColumnField::Own(SHARE) => Some(line.share).into(),
            ColumnField::Own(SECONDS) => {
                self.seconds.map(|whole| line.share / 100.0 * whole).into()
            }
            ColumnField::Own(FUNCTION) => line
                .row
                .map_or("", |row| {
                    report.function_label(report.function_of(row)).text
                })
                .into(),
            ColumnField::Own(SOURCE) => self.texts[node].as_str().into(),
            _ => CellValue::Missing,
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let line = &self.lines[node];
        let colour = line
            .row
            .map_or(palette::NEUTRAL, |row| self.open.colour(row));
        Some(Bar::solid(
            fraction(line.share, self.lines[0].share),
            colour,
        ))
    }

    fn row(&self, node: usize, _: &Report) -> Option<RowId> {
        self.lines[node].row
    }

    fn source_line(&self, node: usize) -> Option<LineTarget> {
        Some(LineTarget {
            file: self.file(node).to_owned(),
            number: self.lines[node].line,
            address: None,
        })
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        let is_in_row = matching_with_loops(self.open.report(), term);
        let has_term = |(node, line): (usize, &HotLine)| {
            term.is_in(&self.label(node))
                || term.is_in(&self.texts[node])
                || line.row.is_some_and(|row| is_in_row[row.index()])
        };
        self.lines.iter().enumerate().map(has_term).collect()
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        self.lines
            .iter()
            .map(|line| line.share >= percent)
            .collect()
    }

    fn headline(&self) -> Option<String> {
        let hottest = self.lines.first()?;
        let place = format!("one line, {}:{}", self.file(0), hottest.line);
        Some(headline::share_in(self.open.run(), hottest.share, &place))
    }

    fn caption(&self) -> String {
        let listed: f64 = self.lines.iter().map(|line| line.share).sum();
        format!(
            "From {}. These lines have {} of the run; the rest is in code without source lines.",
            format::count(self.samples.count as usize, "sample"),
            format::percent(listed)
        )
    }
}
