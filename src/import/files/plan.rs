//! From what the user gave to the batches of files to read.

use super::{Batch, File, Folder, Input, choice, path};
use crate::import::{Failure, ImportError, ReadContext};
use crate::report::natural_order;

/// A zip of `.tar.gz` files is two levels, and a folder that holds it three.
const MAX_LEVELS: usize = 3;

/// What is to be read, and what has failed already. Making a plan lists archives but parses no file.
#[derive(Default)]
pub struct Plan {
    /// In the order in which a person would list their reports.
    pub batches: Vec<Batch>,
    pub failures: Vec<Failure>,
}

impl Plan {
    pub fn of(inputs: Vec<Input>, context: &ReadContext) -> Self {
        let mut plan = Self::default();
        for input in inputs {
            let before = plan.len();
            plan.add_with_archives_inside(input.clone(), context);
            if plan.len() == before {
                plan.failures
                    .push(Failure::new(input.name(), ImportError::NoReportInside));
            }
        }
        plan
    }

    /// One plan for each batch, to be read in parallel. The plan stays whole if its batches are in
    /// a `.tar.gz`, or are past the limit on reports, so that the first ones are those that open.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn split(mut self) -> Vec<Self> {
        use crate::import::Limit;

        let is_in_stream = self.batches.iter().any(|batch| batch.position() > 0);
        if is_in_stream || Limit::REPORTS.check(self.batches.len()).is_err() {
            return vec![self];
        }
        let batches = std::mem::take(&mut self.batches);
        let plans = batches.into_iter().map(|batch| Self {
            batches: vec![batch],
            failures: Vec::new(),
        });
        std::iter::once(self).chain(plans).collect()
    }

    fn len(&self) -> usize {
        let files: usize = self.batches.iter().map(|batch| batch.files.len()).sum();
        files + self.failures.len()
    }

    fn add_with_archives_inside(&mut self, input: Input, context: &ReadContext) {
        let mut archives = self.add(input.name(), input.unpacked(context));
        for _ in 1..MAX_LEVELS {
            let level = std::mem::take(&mut archives);
            let unpacked =
                super::map_in_one_pass(&level, |file| Input::File(file.clone()).unpacked(context));
            for (file, unpacked) in level.iter().zip(unpacked) {
                archives.extend(self.add(file.path(), unpacked));
            }
        }
    }

    /// Returns the archives inside the input.
    fn add(&mut self, name: &str, unpacked: Result<Input, ImportError>) -> Vec<File> {
        match unpacked {
            Ok(Input::Folder(folder)) => return self.add_folder(&folder),
            Ok(Input::File(file)) => self.add_file(path::directory(file.path()), &file, None),
            Err(error) => self.failures.push(Failure::new(name, error)),
        }
        Vec::new()
    }

    fn add_folder(&mut self, folder: &Folder) -> Vec<File> {
        let mut chosen = choice::choose(folder);
        chosen
            .files
            .sort_by(|(_, a), (_, b)| natural_order(a.path(), b.path()));
        for (directory, file) in chosen.files {
            self.add_file(directory, file, Some(folder));
        }
        self.failures.extend(chosen.failures);
        chosen
            .archives
            .sort_by(|a, b| natural_order(a.path(), b.path()));
        chosen.archives.into_iter().cloned().collect()
    }

    fn add_file(&mut self, directory: &str, file: &File, folder: Option<&Folder>) {
        let known = self
            .batches
            .iter()
            .rposition(|batch| batch.is_at(directory, folder));
        let index = known.unwrap_or_else(|| {
            self.batches.push(Batch::new(directory, folder));
            self.batches.len() - 1
        });
        self.batches[index].files.push(file.clone());
    }
}
