//! Takes inputs through their steps, a batch of files at a time.

use crate::import::files::{Batch, Pages, Plan, TextFile};
use crate::import::maqao::{self, Part};
use crate::import::{Failure, ImportError, Progress, ReadContext, build, title};
use crate::report::Report;

/// A report, and where more of it can be read.
#[derive(Debug)]
pub struct Imported {
    pub report: Report,
    /// `None` unless it came from an experiment's pages, in a folder or an archive.
    pub pages: Option<Pages>,
    /// Of the file with its table.
    path: String,
}

/// Reads what was given together. An input that fails does not stop the others.
///
/// Call [`Self::next_texts`] until it ends, hand what is MAQAO's to [`Self::read`], then
/// [`Self::into_results`]. In between, the caller can take out the files that it reads itself.
pub struct Importer<'a> {
    context: &'a ReadContext,
    /// In the order of their reports.
    batches: Vec<Batch>,
    /// The batches still to read, the next one last.
    waiting: Vec<usize>,
    current: usize,
    /// Of each batch.
    reports: Vec<Vec<Imported>>,
    failures: Vec<Failure>,
}

impl<'a> Importer<'a> {
    #[cfg(test)]
    pub fn new(inputs: Vec<super::Input>, context: &'a ReadContext) -> Self {
        Self::of_plan(Plan::of(inputs, context), context)
    }

    pub fn of_plan(plan: Plan, context: &'a ReadContext) -> Self {
        let Plan { batches, failures } = plan;
        let mut waiting: Vec<usize> = (0..batches.len()).collect();
        waiting.sort_by(|&a, &b| batches[a].position().cmp(&batches[b].position()));
        waiting.reverse();
        let reports = batches.iter().map(|_| Vec::new()).collect::<Vec<_>>();
        Self {
            context,
            batches,
            waiting,
            current: 0,
            reports,
            failures,
        }
    }

    /// The texts of the next files that belong together.
    pub fn next_texts(&mut self) -> Option<Vec<TextFile>> {
        let total = self.batches.len();
        let progress = Progress {
            stage: "Reading reports",
            done: total - self.waiting.len(),
            total,
        };
        self.context.set_overall((total > 1).then_some(progress));
        self.current = self.waiting.pop()?;
        self.context.begin_file();
        Some(self.batches[self.current].read(&mut self.failures, self.context))
    }

    pub fn fail(&mut self, path: &str, error: ImportError) {
        self.failures.push(Failure::new(path, error));
    }

    /// Makes reports of the texts that were given last.
    pub fn read(&mut self, files: Vec<TextFile>) {
        let (paths, texts): (Vec<_>, Vec<_>) =
            files.into_iter().map(|file| (file.path, file.text)).unzip();
        let mut parts: Vec<(&str, Part)> = Vec::new();
        for (path, text) in paths.iter().zip(texts) {
            self.context.begin_file();
            match maqao::read(&text, self.context) {
                Ok(found) => parts.extend(found.into_iter().map(|part| (&**path, part))),
                Err(error) => self.fail(path, error),
            }
        }
        for (path, source) in maqao::assemble(parts, &mut self.failures, self.context) {
            if let Err(error) = self.context.reserve_reports(1) {
                self.waiting.clear();
                return self.fail(path, error);
            }
            match build(source, self.context) {
                Ok(report) => self.keep(report, path),
                Err(error) => self.fail(path, error),
            }
        }
    }

    fn keep(&mut self, report: Report, path: &str) {
        let pages = self.batches[self.current].pages();
        self.reports[self.current].push(Imported {
            report,
            pages,
            path: path.to_owned(),
        });
    }

    pub fn into_results(self) -> Results {
        self.context.set_overall(None);
        Results {
            reports: self.reports.into_iter().flatten().collect::<Vec<_>>(),
            failures: self.failures,
        }
    }
}

/// What an importer has read. The results of several can be joined before they are finished.
#[derive(Default)]
pub struct Results {
    pub reports: Vec<Imported>,
    pub failures: Vec<Failure>,
}

impl Results {
    /// Does what depends on all reports together, such as giving titles that tell them apart.
    pub fn finish(mut self) -> (Vec<Imported>, Vec<Failure>) {
        let mut reports = self.reports;
        let paths: Vec<&str> = reports.iter().map(|imported| &*imported.path).collect();
        let titles = title::of_paths(&paths);
        for (imported, title) in reports.iter_mut().zip(titles) {
            if !title.is_empty() {
                imported.report.source.title = title;
            }
        }
        // ONE View's other pages are no fault where they come with one that has a table.
        if !reports.is_empty() {
            self.failures.retain(|failure| {
                !matches!(failure.error, ImportError::OtherPage(_)) || !failure.path.contains('/')
            });
        }
        (reports, self.failures)
    }
}
