//! Where an experiment keeps the files of one run.

use std::collections::BTreeMap;

use crate::import::files::path;
use crate::import::{File, Folder, ImportError, Limit, Pages};
use crate::report::details::SamplesGap;

const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// A row of a table, by the names of its columns, since they move between releases.
pub type Record = BTreeMap<String, String>;

pub struct RunFiles<'a> {
    pub pages: &'a Pages,
    folder: &'a Folder,
    experiment: &'a str,
    /// The directories of the raw files and of lprof's tables, each with its final `/`.
    raw: String,
    tables: String,
}

/// `HOST/PID/collect_data.lprof`
pub struct ProcessFiles<'a> {
    pub host: &'a str,
    pub process: u32,
    pub samples: &'a File,
    pub call_sites: Option<&'a File>,
}

impl<'a> RunFiles<'a> {
    pub fn new(pages: &'a Pages, run: usize) -> Self {
        let (folder, experiment) = (pages.folder(), path::experiment_of(pages.directory()));
        // Up to MAQAO 2.12 there is one run, whose directories have no number.
        let directory = |parent: &str, unnumbered: &str| {
            let numbered =
                ["lprof_npsu_run_", "lprof_run_"].map(|name| format!("{parent}/{name}{run}"));
            let names = numbered
                .into_iter()
                .chain((run == 0).then(|| unnumbered.to_owned()));
            let mut directories = names.map(|name| join(experiment, &format!("{name}/")));
            let found = directories.find(|directory| !folder.starting_with(directory).is_empty());
            found.unwrap_or_else(|| join(experiment, "missing/"))
        };
        Self {
            pages,
            folder,
            experiment,
            raw: directory("tools", "lprof_npsu"),
            tables: directory("shared", "shared/lprof"),
        }
    }

    pub fn raw(&self, name: &str) -> Option<&'a File> {
        self.folder.file(&format!("{}{name}", self.raw))
    }

    /// The rows of one of lprof's tables. Empty where the file is missing or unreadable.
    pub fn table(&self, name: &str) -> Vec<Record> {
        let file = self.folder.file(&format!("{}{name}", self.tables));
        let Some(Ok(text)) = file.map(File::text) else {
            return Vec::new();
        };
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(b';')
            .flexible(true)
            .from_reader(text.as_bytes());
        reader.deserialize().filter_map(Result::ok).collect()
    }

    pub fn has_samples(&self) -> bool {
        self.raw("executable.lprof").is_some()
    }

    /// The raw files, each with the parts of its path from their directory.
    fn raw_files(&self) -> impl Iterator<Item = (&'a File, Vec<&'a str>)> {
        let files = self.folder.starting_with(&self.raw).iter();
        files.map(|file| (file, file.path()[self.raw.len()..].split('/').collect()))
    }

    /// In the order that takes one pass through a `.tar.gz`.
    pub fn processes(&self) -> Vec<ProcessFiles<'a>> {
        let found = self.raw_files().filter_map(|(samples, parts)| {
            let [host, process, "collect_data.lprof"] = parts[..] else {
                return None;
            };
            Some(ProcessFiles {
                host,
                process: process.parse().ok()?,
                samples,
                call_sites: self.raw(&format!("{host}/{process}/calls_src_info.lprof")),
            })
        });
        let mut processes: Vec<_> = found.collect();
        processes.sort_by_key(|process| process.samples.position());
        processes
    }

    /// Each `HOST/libs/NAME.lprof` with its library's name. From 2025 it is `NAME_0xHASH.lprof`.
    pub fn library_symbols(&self) -> impl Iterator<Item = (&'a str, &'a File)> {
        self.raw_files().filter_map(|(file, parts)| {
            let [_, "libs", name] = parts[..] else {
                return None;
            };
            let name = name.strip_suffix(".lprof")?;
            Some((name.rsplit_once("_0x").map_or(name, |(name, _)| name), file))
        })
    }

    /// The experiment's copies of the executable.
    pub fn binaries(&self) -> &'a [File] {
        self.folder
            .starting_with(&join(self.experiment, "binaries/"))
    }

    /// The listing of a function, such as `fct_app_12`, or of a loop, such as `app_7`.
    pub fn listing(&self, name: &str) -> Option<&'a File> {
        let paths = ["static_data/asm", "asm"]
            .into_iter()
            .flat_map(|directory| {
                ["csv", "asm"].map(|extension| format!("{directory}/{name}.{extension}"))
            });
        paths
            .filter_map(|path| self.folder.file(&join(self.experiment, &path)))
            .next()
    }
}

/// An archive may have the experiment at its top.
fn join(experiment: &str, path: &str) -> String {
    match experiment {
        "" => path.to_owned(),
        _ => format!("{experiment}/{path}"),
    }
}

pub fn bytes_of(file: &File) -> Result<Vec<u8>, SamplesGap> {
    match file.bytes(Limit::SAMPLE_FILE_BYTES) {
        Ok(bytes) if bytes.starts_with(LFS_POINTER) => Err(SamplesGap::LfsPointer(name_of(file))),
        Ok(bytes) => Ok(bytes),
        Err(ImportError::PastLimit(_)) => Err(SamplesGap::TooLarge),
        Err(ImportError::Unreadable(_)) => Err(SamplesGap::Unreadable),
        Err(_) => Err(damaged(file)),
    }
}

pub fn damaged(file: &File) -> SamplesGap {
    SamplesGap::Damaged(name_of(file))
}

/// Without its directories, which name the host.
fn name_of(file: &File) -> String {
    path::file_name(file.path()).to_owned()
}
