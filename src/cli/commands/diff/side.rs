//! One side of a comparison: a report, or a folder of repeats.

use std::path::Path;

use crate::analysis::study::StudyChoices;
use crate::cli::CommandError;
use crate::cli::read::Loaded;
use crate::document::OpenReport;
use crate::report::SharedRun;

pub struct DiffSide {
    /// Of repeats, the one nearest to their median.
    pub open: OpenReport,
    /// The others, each a report of one run.
    others: Vec<SharedRun>,
}

impl DiffSide {
    pub fn of(loaded: &Loaded, path: &Path) -> Result<Self, CommandError> {
        let document = &loaded.workspace.document;
        if document.reports().len() < 2 {
            let (open, others) = (loaded.only_report(path)?, Vec::new());
            return Ok(Self { open, others });
        }
        let studies = document.studies(StudyChoices::default());
        if let [study] = &studies[..]
            && let [repeats] = &study.repeats[..]
            && let Some(open) = document.get(repeats[0].report)
        {
            let others = repeats[1..].iter().filter_map(|&id| document.run(id));
            let folder = path.file_name().unwrap_or(path.as_os_str());
            return Ok(Self {
                open: OpenReport {
                    title: folder.to_string_lossy().into_owned(),
                    ..open.clone()
                },
                others: others.map(|run| run.shared).collect(),
            });
        }
        Err(CommandError::BadInput(format!(
            "{} contains {} reports that are not known to be repeats of one run. Name one of them, \
             call repeats rep1, rep2 and so on, or see them all with `loopscope runs`.",
            path.display(),
            document.reports().len()
        )))
    }

    /// One of its report's runs, and then the repeats of that.
    pub fn runs(&self, index: usize) -> Vec<SharedRun> {
        let first = self.open.shared_run(index);
        [first].into_iter().chain(self.others.clone()).collect()
    }
}
