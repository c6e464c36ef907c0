//! From what the user gave to the batches of files to read.

use super::{Batch, File, Folder, Input, choice, path};
use crate::import::{Failure, ImportError, ReadContext};
use crate::report::natural_order;

/// A zip of `.tar.gz` files is two levels, and a folder that holds it three.
const MOST_LEVELS: usize = 3;

/// What is to be read, and what has failed already. Making it reads no text.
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

    /// One plan for each batch, to be read side by side. It stays whole where the batches are in a
    /// stream, and where there are so many that the limit on reports must count them.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn split(mut self) -> Vec<Self> {
        let is_in_stream = self.batches.iter().any(|batch| batch.position() > 0);
        if is_in_stream
            || crate::import::Limit::REPORTS
                .check(self.batches.len())
                .is_err()
        {
            return vec![self];
        }
        let batches = std::mem::take(&mut self.batches);
        let parts = batches.into_iter().map(|batch| Self {
            batches: vec![batch],
            ..Self::default()
        });
        std::iter::once(self).chain(parts).collect()
    }

    fn len(&self) -> usize {
        self.batches.iter().map(Batch::len).sum::<usize>() + self.failures.len()
    }

    fn add_with_archives_inside(&mut self, input: Input, context: &ReadContext) {
        let mut level = vec![input];
        for _ in 0..MOST_LEVELS {
            for input in std::mem::take(&mut level) {
                match input.unpacked(context) {
                    Ok(Input::File(file)) => {
                        self.add_file(path::directory(file.path()), &file, None)
                    }
                    Ok(Input::Folder(folder)) => level.extend(self.add_folder(&folder)),
                    Err(error) => self.failures.push(Failure::new(input.name(), error)),
                }
            }
        }
    }

    /// Returns the archives in it.
    fn add_folder(&mut self, folder: &Folder) -> Vec<Input> {
        let choice = choice::choose(folder);
        for index in naturally_ordered(
            choice
                .files
                .iter()
                .map(|(_, file)| file.path())
                .collect::<Vec<_>>(),
        ) {
            let (directory, file) = choice.files[index];
            self.add_file(directory, file, Some(folder));
        }
        self.failures.extend(choice.failures);
        let order = naturally_ordered(
            choice
                .archives
                .iter()
                .map(|file| file.path())
                .collect::<Vec<_>>(),
        );
        order
            .into_iter()
            .map(|index| Input::File(choice.archives[index].clone()))
            .collect()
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
        self.batches[index].push(file.clone());
    }
}

fn naturally_ordered(paths: Vec<&str>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..paths.len()).collect();
    order.sort_by(|&a, &b| natural_order(paths[a], paths[b]));
    order
}
