//! Reads the batches of a plan, one at a time.

use std::collections::HashMap;
use std::io::{BufReader, Read};

use crate::import::files::{
    Batch, File, Limited, Pages, Plan, WithProgress, read_start, read_text,
};
use crate::import::formats::{self, FORMATS, ParsedFile};
use crate::import::remarks::{self, RemarksFile};
use crate::import::{
    Failure, ImportError, Limit, Progress, ReadContext, build, other_tools, title,
};
use crate::report::remarks::LoopRemark;
use crate::report::{Details, Report};

const BUFFER_BYTES: usize = 64 << 10;

/// A report, and where more of it can be read.
#[derive(Debug)]
pub struct Imported {
    pub report: Report,
    /// Those that came in the same file as its table.
    pub details: Details,
    /// `None` unless it came from an experiment's pages, in a folder or an archive.
    pub pages: Option<Pages>,
    /// The path of the file with its table.
    pub path: String,
}

/// A file that no format recognised by its first bytes.
pub struct TextFile {
    pub path: String,
    pub text: String,
    /// Its index in its batch.
    index: usize,
}

/// Reads what was given together. An input that fails does not stop the others.
///
/// Call [`Self::next_texts`] and [`Self::read`] in turn, then [`Self::into_results`]. Between the
/// two, the caller can take out the texts that it reads itself, such as links.
pub struct Importer<'a> {
    context: &'a ReadContext,
    /// In the order of their reports.
    batches: Vec<Batch>,
    /// The indices of the batches still to read, the next one last.
    waiting: Vec<usize>,
    current: usize,
    /// What each file of the current batch has given so far.
    parsed: Vec<Option<ParsedFile>>,
    /// The reports of each batch.
    reports: Vec<Vec<Imported>>,
    remarks: Vec<RemarksFile>,
    failures: Vec<Failure>,
}

enum FileContent {
    Parsed(ParsedFile),
    Unrecognised(String),
}

impl<'a> Importer<'a> {
    pub fn of_plan(plan: Plan, context: &'a ReadContext) -> Self {
        let Plan { batches, failures } = plan;
        let mut waiting: Vec<usize> = (0..batches.len()).collect();
        waiting.sort_by_key(|&batch| batches[batch].position());
        waiting.reverse();
        Self {
            context,
            reports: batches.iter().map(|_| Vec::new()).collect(),
            batches,
            waiting,
            current: 0,
            parsed: Vec::new(),
            remarks: Vec::new(),
            failures,
        }
    }

    /// Starts the next batch: parses the files that a format recognises, and returns the others.
    pub fn next_texts(&mut self) -> Option<Vec<TextFile>> {
        let total = self.batches.len();
        let progress = Progress {
            stage: "Reading reports",
            done: total - self.waiting.len(),
            total,
        };
        self.context.set_overall((total > 1).then_some(progress));
        self.current = self.waiting.pop()?;

        let files = &self.batches[self.current].files;
        let mut bytes_read = HashMap::new();
        let contents = super::files::map_in_one_pass(files, |file| {
            read_file(file, &mut bytes_read, self.context)
        });
        self.parsed = files.iter().map(|_| None).collect();
        let mut texts = Vec::new();
        for (index, (file, content)) in files.iter().zip(contents).enumerate() {
            let path = file.path().to_owned();
            match content {
                Ok(FileContent::Parsed(parsed)) => self.parsed[index] = Some(parsed),
                Ok(FileContent::Unrecognised(text)) => texts.push(TextFile { path, text, index }),
                Err(error) => self.failures.push(Failure { path, error }),
            }
        }
        self.context.begin_file();
        Some(texts)
    }

    pub fn fail(&mut self, path: &str, error: ImportError) {
        self.failures.push(Failure::new(path, error));
    }

    /// Ends the batch: parses these texts, and makes reports of all its files.
    pub fn read(&mut self, texts: Vec<TextFile>) {
        for file in texts {
            self.context.begin_file();
            if let Some(remarks) = remarks::read(&file.text) {
                self.add_remarks(file.path, remarks);
                continue;
            }
            match formats::read_unrecognised(&file.text, self.context) {
                Ok(parsed) => self.parsed[file.index] = Some(parsed),
                Err(error) => self.fail(&file.path, error),
            }
        }
        let batch = &self.batches[self.current];
        let mut sources = Vec::new();
        for format in FORMATS {
            let mut own = Vec::new();
            for (file, parsed) in batch.files.iter().zip(&mut self.parsed) {
                if let Some(parsed) = parsed.take_if(|parsed| parsed.format.name() == format.name())
                {
                    own.extend(parsed.content.into_iter().map(|item| (file.path(), item)));
                }
            }
            sources.extend(format.assemble(own, &mut self.failures, self.context));
        }
        for (path, source, details) in sources {
            if let Err(error) = self.context.reserve_reports(1) {
                self.waiting.clear();
                return self.failures.push(Failure::new(path, error));
            }
            match build(source, self.context) {
                Ok(report) => self.reports[self.current].push(Imported {
                    report,
                    details,
                    pages: batch.pages(),
                    path: path.to_owned(),
                }),
                Err(error) => self.failures.push(Failure::new(path, error)),
            }
        }
    }

    fn add_remarks(&mut self, path: String, remarks: Result<Vec<LoopRemark>, ImportError>) {
        match remarks {
            Ok(remarks) => {
                let is_found = self.batches[self.current].is_in_folder();
                self.remarks.push(RemarksFile {
                    path,
                    remarks,
                    is_found,
                });
            }
            Err(error) => self.fail(&path, error),
        }
    }

    pub fn into_results(self) -> Results {
        self.context.set_overall(None);
        Results {
            reports: self.reports.into_iter().flatten().collect(),
            remarks: self.remarks,
            failures: self.failures,
        }
    }
}

/// `bytes_read` is how much of each limit the earlier files of the batch have used.
fn read_file(
    file: &File,
    bytes_read: &mut HashMap<Limit, u64>,
    context: &ReadContext,
) -> Result<FileContent, ImportError> {
    context.begin_file();
    file.read_decoded(|rest| {
        let start = read_start(rest, formats::START_BYTES)?;
        if start.starts_with(remarks::BINARY_MAGIC) {
            return Err(ImportError::BinaryRemarks);
        }
        if let Some(refusal) = other_tools::of_start(&start) {
            return Err(refusal);
        }
        let format = formats::recognise(&start);
        let limit = format.map_or(Limit::TEXT_BYTES, |format| format.size_limit());
        let (used, size) = (bytes_read.entry(limit).or_default(), file.size()?);
        limit.check(used.saturating_add(size))?;

        // The size of a gzip file says nothing of its content, so the bytes are counted too.
        let mut bytes = Limited::new(start.as_slice().chain(rest), limit);
        bytes.count = *used;
        let content = match format {
            Some(format) => {
                let counted = WithProgress::new(&mut bytes, "Reading", size, context);
                let mut buffered = BufReader::with_capacity(BUFFER_BYTES, counted);
                let content = format.read(&mut buffered, context)?;
                FileContent::Parsed(ParsedFile { format, content })
            }
            None => FileContent::Unrecognised(read_text(&mut bytes)?),
        };
        *used = bytes.count.max(*used + size);
        Ok(content)
    })
}

/// What an importer has read. The results of several can be joined before they are finished.
#[derive(Default)]
pub struct Results {
    pub reports: Vec<Imported>,
    pub remarks: Vec<RemarksFile>,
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
                imported.report.raw.title = title;
            }
        }
        // ONE View's other pages are not errors if they come with one that has a table.
        if !reports.is_empty() {
            self.failures.retain(|failure| {
                !matches!(failure.error, ImportError::OtherPage(_)) || !failure.path.contains('/')
            });
        }
        // Nobody asked for the remarks that lie in a folder of reports.
        if !reports.is_empty() {
            self.failures.retain(|failure| {
                !(remarks::is_named_as_remarks(&failure.path) && failure.path.contains('/'))
            });
        }
        (reports, self.failures)
    }
}
