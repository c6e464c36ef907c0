//! A row's `details` in the JSON export, and the way back.
//!
//! Scripts get flat lists. The fields after the promised ones hold the rest, so nothing is lost.

use serde::{Deserialize, Serialize};

use super::remarks::RemarkJson;
use super::shares::RowShares;
use super::values::JsonNumber;
use crate::report::details::{
    Advice, CallChain, Cqa, CqaPath, Frame, Gap, Instruction, Process, ProcessId, RowDetails,
    RunThreads, SourceFile, SourceLine, Thread,
};
use crate::store::stored::Stored;
use crate::store::stored::details::{
    self as stored, Bound, Figures, Level, Occurrence, Prose, SourcePlace, Topic,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DetailsJson {
    source: Vec<FileJson>,
    assembly: Vec<InstructionJson>,
    advice: Vec<AdviceJson>,
    threads: Vec<ThreadJson>,
    callers: Vec<ChainJson>,
    /// Files that are named, but whose lines are not here. They are numbered on from `source`.
    other_files: Vec<FileJson>,
    #[serde(skip_deserializing)]
    remarks: Vec<RemarkJson>,
    paths: Vec<PathJson>,
    path_count: Option<u64>,
    refusal: Prose,
    gaps: Vec<stored::Gap>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct FileJson {
    file: String,
    lines: Vec<LineJson>,
    extent: Option<(u32, u32)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LineJson {
    number: u32,
    text: String,
    #[serde(skip_deserializing)]
    share: JsonNumber,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct InstructionJson {
    address: String,
    text: String,
    place: Option<SourcePlace>,
    inner_loop: Option<u32>,
    #[serde(skip_deserializing)]
    share: JsonNumber,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct AdviceJson {
    path: u32,
    level: Level,
    title: String,
    text: Prose,
    details: Prose,
    workaround: Prose,
    topic: Topic,
    bound: Option<Bound>,
    occurrences: Vec<Occurrence>,
    only_describes: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct PathJson {
    path: u32,
    introduction: Prose,
    figures: Figures,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ThreadJson {
    run: usize,
    process: Option<String>,
    thread: String,
    seconds: Option<f64>,
    coverage: Option<f64>,
    host: String,
    /// `process` is an MPI rank, and not the operating system's id.
    is_rank: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ChainJson {
    share: Option<f64>,
    frames: Vec<FrameJson>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct FrameJson {
    name: String,
    source: Option<String>,
    module: String,
}

impl DetailsJson {
    /// It holds what it is given: call [`clear_details`](crate::store::private::clear_details) first.
    pub fn of(details: &RowDetails, shares: &RowShares, remarks: Vec<RemarkJson>) -> Self {
        let last_listed = details
            .source
            .iter()
            .rposition(|file| !file.lines.is_empty());
        let (listed, others) = details
            .source
            .split_at(last_listed.map_or(0, |last| last + 1));
        let paths = &details.cqa.paths;
        Self {
            source: listed
                .iter()
                .map(|file| FileJson::of(file, shares))
                .collect(),
            assembly: details
                .assembly
                .iter()
                .map(|instruction| InstructionJson::of(instruction, shares))
                .collect(),
            advice: paths.iter().flat_map(AdviceJson::all_of).collect(),
            threads: details
                .threads
                .iter()
                .flat_map(ThreadJson::all_of)
                .collect(),
            callers: details.callers.iter().map(ChainJson::of).collect(),
            other_files: others
                .iter()
                .map(|file| FileJson::of(file, shares))
                .collect(),
            paths: paths.iter().map(PathJson::of).collect(),
            remarks,
            path_count: details.cqa.path_count,
            refusal: Stored::store(&details.cqa.refusal),
            gaps: Stored::store(&details.gaps),
        }
    }

    /// What does not fit a report of so many runs, or is not well formed, is left out and noted.
    pub fn read(self, runs: usize) -> RowDetails {
        let files = self.source.into_iter().chain(self.other_files);
        let mut details = RowDetails {
            source: files.map(FileJson::read).collect(),
            cqa: Cqa {
                path_count: self.path_count,
                paths: self.paths.into_iter().map(PathJson::read).collect(),
                refusal: self.refusal.restore(),
            },
            callers: self.callers.into_iter().map(ChainJson::read).collect(),
            gaps: self.gaps.restore(),
            ..RowDetails::default()
        };
        let mut is_whole = true;
        for instruction in self.assembly {
            is_whole &= instruction.add_to(&mut details).is_some();
        }
        for advice in self.advice {
            advice.add_to(&mut details.cqa.paths);
        }
        for thread in self.threads {
            is_whole &= thread.run < runs && thread.add_to(&mut details.threads).is_some();
        }
        if !is_whole {
            details.gaps.push(Gap::PageDamaged);
        }
        details
    }
}

impl FileJson {
    fn of(file: &SourceFile, shares: &RowShares) -> Self {
        let lines = file.lines.iter().map(|line| LineJson {
            number: line.number,
            text: line.text.clone(),
            share: shares.on_line(file.name(), line.number),
        });
        Self {
            file: file.name().to_owned(),
            lines: lines.collect(),
            extent: file.extent,
        }
    }

    fn read(self) -> SourceFile {
        SourceFile {
            path: self.file,
            extent: self.extent,
            lines: self
                .lines
                .into_iter()
                .map(|LineJson { number, text, .. }| SourceLine { number, text })
                .collect(),
        }
    }
}

impl InstructionJson {
    fn of(instruction: &Instruction, shares: &RowShares) -> Self {
        Self {
            address: format!("{:#x}", instruction.address),
            text: instruction.text.clone(),
            place: Stored::store(&instruction.place),
            inner_loop: instruction.inner_loop,
            share: shares.on_address(instruction.address),
        }
    }

    fn add_to(self, details: &mut RowDetails) -> Option<()> {
        details.assembly.push(Instruction {
            address: u64::from_str_radix(self.address.strip_prefix("0x")?, 16).ok()?,
            text: self.text,
            place: self
                .place
                .restore()
                .filter(|place| place.file < details.source.len()),
            inner_loop: self.inner_loop,
        });
        Some(())
    }
}

impl AdviceJson {
    fn all_of(path: &CqaPath) -> impl Iterator<Item = Self> {
        path.advice
            .iter()
            .map(stored::Advice::store)
            .map(|advice| Self {
                path: path.number,
                level: advice.level,
                title: advice.title,
                text: advice.text,
                details: advice.details,
                workaround: advice.workaround,
                topic: advice.topic,
                bound: advice.bound,
                occurrences: advice.occurrences,
                only_describes: advice.only_describes,
            })
    }

    fn add_to(self, paths: &mut Vec<CqaPath>) {
        let found = paths.binary_search_by_key(&self.path, |path| path.number);
        let index = found.unwrap_or_else(|_| {
            paths.push(CqaPath {
                number: self.path,
                ..CqaPath::default()
            });
            paths.len() - 1
        });
        paths[index].advice.push(Advice {
            level: self.level.restore(),
            topic: self.topic.restore(),
            title: self.title,
            text: self.text.restore(),
            details: self.details.restore(),
            workaround: self.workaround.restore(),
            bound: self.bound.restore(),
            occurrences: self.occurrences.restore(),
            only_describes: self.only_describes,
        });
    }
}

impl PathJson {
    fn of(path: &CqaPath) -> Self {
        Self {
            path: path.number,
            introduction: Stored::store(&path.introduction),
            figures: Stored::store(&path.figures),
        }
    }

    fn read(self) -> CqaPath {
        CqaPath {
            number: self.path,
            introduction: self.introduction.restore(),
            advice: Vec::new(),
            figures: self.figures.restore(),
        }
    }
}

impl ThreadJson {
    fn all_of(run: &RunThreads) -> Vec<Self> {
        let mut all = Vec::new();
        for process in &run.processes {
            all.extend(process.threads.iter().map(|thread| Self {
                run: run.run,
                process: process.id.map(|id| id.number().to_string()),
                thread: thread.id.to_string(),
                seconds: thread.seconds,
                coverage: thread.coverage,
                host: process.host.clone(),
                is_rank: matches!(process.id, Some(ProcessId::Rank(_))),
            }));
        }
        all
    }

    /// The threads of a run, and of a process, are listed together.
    fn add_to(self, runs: &mut Vec<RunThreads>) -> Option<()> {
        let thread = Thread {
            id: self.thread.parse().ok()?,
            seconds: self.seconds,
            coverage: self.coverage,
        };
        let id = match self.process {
            Some(rank) if self.is_rank => Some(ProcessId::Rank(rank.parse().ok()?)),
            Some(pid) => Some(ProcessId::Pid(pid.parse().ok()?)),
            None => None,
        };
        if runs.last().is_none_or(|last| last.run != self.run) {
            runs.push(RunThreads {
                run: self.run,
                processes: Vec::new(),
            });
        }
        let processes = &mut runs.last_mut()?.processes;
        match processes.last_mut() {
            Some(last) if last.id == id && last.host == self.host => last.threads.push(thread),
            _ => processes.push(Process {
                host: self.host,
                id,
                threads: vec![thread],
            }),
        }
        Some(())
    }
}

impl ChainJson {
    fn of(chain: &CallChain) -> Self {
        let frames = chain.frames.iter().map(|frame| FrameJson {
            name: frame.name.clone(),
            source: frame.location(),
            module: frame.module.clone(),
        });
        Self {
            share: chain.share,
            frames: frames.collect(),
        }
    }

    fn read(self) -> CallChain {
        let frames = self
            .frames
            .into_iter()
            .map(|frame| Frame::new(frame.name, &frame.source.unwrap_or_default(), frame.module));
        CallChain {
            share: self.share,
            frames: frames.collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::store::private::{Code, clear_details};
    use serde_json::{Value, json};

    use crate::Reports;

    fn example() -> Reports {
        Reports::from_path(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/heat.tar.gz")).unwrap()
    }

    #[test]
    fn details_have_the_promised_fields_and_only_on_request() {
        assert!(!example().to_json().contains("now->mass"));
        let export: Value = serde_json::from_str(&example().to_json_with_details()).unwrap();
        let details = &export["reports"][1]["rows"][2]["details"];
        for (pointer, expected) in [
            ("/source/0/file", json!("heat.c")),
            ("/source/0/lines/0/number", json!(12)),
            ("/assembly/0/address", json!("0x1110")),
            ("/assembly/0/text", json!("MOVSD -0x8(%RDX,%RAX,1),%XMM0")),
            ("/advice/0/path", json!(1)),
            ("/advice/0/level", json!("gain")),
            ("/advice/0/title", json!("Vectorization")),
            ("/threads/7/run", json!(0)),
            ("/threads/7/process", json!("100")),
            ("/threads/7/thread", json!("107")),
            ("/threads/7/seconds", json!(26.64)),
            ("/threads/7/host", json!("node 1")),
            ("/callers/1/share", json!(12.5)),
            ("/callers/1/frames/0/source", Value::Null),
            (
                "/callers/1/frames/2",
                json!({"name": "main", "source": "main.c:29", "module": "heat"}),
            ),
        ] {
            assert_eq!(details.pointer(pointer), Some(&expected), "{pointer}");
        }
    }

    #[test]
    fn an_export_comes_back_with_its_details() {
        let mut reports = example();
        let again = Reports::from_text(&reports.to_json_with_details()).unwrap();
        assert_eq!(
            again.document.reports().len(),
            reports.document.reports().len()
        );
        for (open, back) in reports
            .document
            .reports_mut()
            .iter_mut()
            .zip(again.document.reports())
        {
            open.read_details(&crate::import::rows_with_page(&open.report));
            open.read_runs(&open.unread_runs());
            assert!(!open.details.is_empty());
            assert_eq!(clear_details(&open.details, Code::Included), *back.details);
        }
    }
}
