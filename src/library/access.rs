//! Typed, read-only views of what [`Reports`](super::Reports) holds.

use std::fmt;

use crate::analysis::summary;
use crate::document::OpenReport;
use crate::report::{self, Metric, RowId};
use crate::view::findings;

/// One report: its functions and loops, with the figures of one or more runs.
#[derive(Clone, Copy)]
pub struct Report<'a>(pub(super) &'a OpenReport);

/// One run of a report. Most reports have one; a scalability report has one per thread count.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    open: &'a OpenReport,
    index: usize,
}

/// A function or a loop.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    report: &'a report::Report,
    id: RowId,
}

/// What a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A function. It has no parent.
    Function,
    /// A loop, inside a function or another loop.
    Loop,
}

/// A row's figures in one run. One that the report lacks is `None`, never zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// The percentage of the profiled time, with the loops inside it.
    pub coverage: Option<f64>,
    /// The percentage of the profiled time in its own code.
    pub self_coverage: Option<f64>,
    /// Seconds, with the loops inside it.
    pub time: Option<f64>,
    /// Seconds in its own code.
    pub self_time: Option<f64>,
    /// The most seconds that one thread spent in it.
    pub slowest: Option<f64>,
    /// The threads that have a sample in it.
    pub threads: Option<f64>,
    /// Billions of floating-point operations a second.
    pub gflops: Option<f64>,
}

/// Something worth optimising, or a warning about the measurement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding<'a> {
    /// Its tag, as in the JSON export: `serial`, `imbalance`, `vectorization` and so on.
    pub kind: &'static str,
    /// The tag of its cause, such as `math_errno`. `None` where no cause is known.
    pub cause: Option<&'static str>,
    /// `None` for a finding on the whole run.
    pub row: Option<Row<'a>>,
    /// The time that it affects, in seconds.
    pub seconds: Option<f64>,
    /// How much faster the run would be without that time. The gains of findings overlap.
    pub gain: Option<f64>,
    /// What was found. Its wording may change between releases.
    pub message: String,
    /// What to try next.
    pub next_step: String,
}

impl<'a> Report<'a> {
    /// Its title, taken from its path or else from its content.
    pub fn title(self) -> &'a str {
        &self.0.title
    }

    /// Every row, each function followed by its loops.
    pub fn rows(self) -> impl Iterator<Item = Row<'a>> {
        let report = &*self.0.report;
        report.rows().map(move |id| Row { report, id })
    }

    /// Its runs. There is at least one.
    pub fn runs(self) -> impl Iterator<Item = Run<'a>> {
        (0..self.0.report.runs().len()).map(move |index| Run {
            open: self.0,
            index,
        })
    }

    /// What is missing, damaged or guessed in it, the most serious first.
    pub fn notes(self) -> impl Iterator<Item = String> {
        self.0.report.notes().map(ToString::to_string)
    }
}

impl<'a> Run<'a> {
    fn inner(self) -> report::Run<'a> {
        self.open.report.run(self.index)
    }

    /// Its name in the report, which may be empty.
    pub fn name(self) -> &'a str {
        self.inner().name()
    }

    /// The time that the percentages refer to.
    pub fn profiled_seconds(self) -> Option<f64> {
        summary::profiled_seconds(self.inner())
    }

    /// MAQAO's Total Time, which includes what was not profiled.
    pub fn total_seconds(self) -> Option<f64> {
        self.inner().info().total_seconds
    }

    /// Every row of the report, with its figures in this run.
    pub fn figures(self) -> impl Iterator<Item = (Row<'a>, Figures)> {
        let run = self.inner();
        Report(self.open).rows().map(move |row| {
            let figures = Figures {
                coverage: run.value(row.id, Metric::Coverage),
                self_coverage: run.value(row.id, Metric::SelfCoverage),
                time: run.value(row.id, Metric::Time),
                self_time: run.value(row.id, Metric::SelfTime),
                slowest: run.value(row.id, Metric::Slowest),
                threads: run.value(row.id, Metric::Threads),
                gflops: run.value(row.id, Metric::Gflops),
            };
            (row, figures)
        })
    }

    /// Its findings, largest first. They are computed on each call.
    pub fn findings(self) -> Vec<Finding<'a>> {
        let report = &*self.open.report;
        let found = findings::findings(self.inner(), &self.open.details).found;
        let typed = found.into_iter().map(|finding| Finding {
            kind: finding.kind,
            cause: finding.cause,
            row: finding.row.map(|id| Row { report, id }),
            seconds: finding.seconds,
            gain: finding.gain,
            message: finding.message(),
            next_step: finding.advice(),
        });
        typed.collect()
    }
}

impl<'a> Row<'a> {
    /// Its index in [`Report::rows`], and in the JSON export.
    pub fn index(self) -> usize {
        self.id.index()
    }

    /// Whether it is a function or a loop.
    pub fn kind(self) -> Kind {
        if self.report.is_function(self.id) {
            Kind::Function
        } else {
            Kind::Loop
        }
    }

    /// The function or loop that holds it. In a report read from flat text, this may be a guess.
    pub fn parent(self) -> Option<Self> {
        let parent = self.report.outline.parent(self.index())?;
        Some(Self {
            id: RowId::new(parent),
            ..self
        })
    }

    /// Its full name, as written in the report.
    pub fn name(self) -> &'a str {
        self.report.name(self.id)
    }

    /// A function's short, demangled name, or a loop's place in the source.
    pub fn label(self) -> String {
        self.report.label(self.id)
    }

    /// The executable or library that holds it.
    pub fn module(self) -> &'a str {
        self.report.module(self.id)
    }
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Report")
            .field(&self.title())
            .finish()
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Run").field(&self.name()).finish()
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Row").field(&self.name()).finish()
    }
}
