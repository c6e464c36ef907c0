//! Takes inputs through their steps, a batch of files at a time.

use crate::import::files::{Batch, Input, Pages, TextFile};
use crate::import::maqao::{self, Part};
use crate::import::{Failure, ImportError, Job, Limit, build};
use crate::report::{Report, sort_indices};

/// A report, and where more of it can be read.
#[derive(Debug)]
pub struct Imported {
    pub report: Report,
    /// `None` unless it came from an experiment's pages, in a folder or an archive.
    pub pages: Option<Pages>,
}

/// Reads what was given together. An input that fails does not stop the others.
///
/// Call [`Self::next_texts`] until it ends, hand what is MAQAO's to [`Self::read`], then
/// [`Self::finish`]. In between, the caller can take out the files that it reads itself.
pub struct Importer<'a> {
    job: &'a Job,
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
    /// Lists the inputs and chooses their files. No text is read yet.
    pub async fn new(inputs: Vec<Input>, job: &'a Job) -> Self {
        let (mut batches, mut failures) = (Vec::new(), Vec::new());
        for input in inputs {
            if let Err(error) = add_batches(&input, &mut batches, job).await {
                failures.push(Failure::new(input.name(), error));
            }
        }
        let mut waiting: Vec<usize> = (0..batches.len()).collect();
        sort_indices(&mut waiting, &|a, b| {
            batches[a].position().cmp(&batches[b].position())
        });
        waiting.reverse();
        let reports = batches.iter().map(|_| Vec::new()).collect();
        Self {
            job,
            batches,
            waiting,
            current: 0,
            reports,
            failures,
        }
    }

    /// The texts of the next files that belong together.
    pub async fn next_texts(&mut self) -> Option<Vec<TextFile>> {
        self.current = self.waiting.pop()?;
        Some(
            self.batches[self.current]
                .read(&mut self.failures, self.job)
                .await,
        )
    }

    pub fn fail(&mut self, path: &str, error: ImportError) {
        self.failures.push(Failure::new(path, error));
    }

    /// Makes reports of the texts that were given last.
    pub async fn read(&mut self, files: Vec<TextFile>) {
        let (paths, texts): (Vec<_>, Vec<_>) =
            files.into_iter().map(|file| (file.path, file.text)).unzip();
        let mut parts = Vec::new();
        for (path, text) in paths.iter().zip(texts) {
            match maqao::read(&text, self.job).await {
                Ok(found) => parts.extend(found.into_iter().map(|part| (&**path, part))),
                Err(error) => self.fail(path, error),
            }
        }
        if let Some(&(path, _)) = parts.first()
            && let Err(error) = self.build_reports(parts).await
        {
            self.fail(path, error);
        }
    }

    async fn build_reports(&mut self, parts: Vec<(&str, Part)>) -> Result<(), ImportError> {
        for source in maqao::assemble(parts, self.job).await? {
            Limit::REPORTS.check(self.reports.iter().map(Vec::len).sum::<usize>() + 1)?;
            let report = build(source, self.job).await?;
            let pages = self.batches[self.current].pages();
            self.reports[self.current].push(Imported { report, pages });
        }
        Ok(())
    }

    pub fn finish(mut self) -> (Vec<Imported>, Vec<Failure>) {
        let reports: Vec<Imported> = self.reports.into_iter().flatten().collect();
        // ONE View's other pages are no fault where they come with one that has a table.
        if !reports.is_empty() {
            self.failures.retain(|failure| {
                !matches!(failure.error, ImportError::OtherPage(_)) || !failure.path.contains('/')
            });
        }
        (reports, self.failures)
    }
}

async fn add_batches(
    input: &Input,
    batches: &mut Vec<Batch>,
    job: &Job,
) -> Result<(), ImportError> {
    match input.unpacked(job).await? {
        Input::File(file) => Batch::add(batches, file, None),
        Input::Folder(folder) => batches.extend(Batch::all_of(&folder)?),
    }
    Ok(())
}
