//! Adds up the stacks of all the processes of a run. Their addresses have no names yet.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::binary::RawLayout;
use super::files::{ProcessFiles, RunFiles, bytes_of, damaged};
use super::process::{ProcessFile, RawPlace, decode_call_sites};
use crate::import::files::path;
use crate::import::{Limit, ReadContext};
use crate::report::details::{SamplesGap, ThreadTime};

/// Each process numbers its modules anew, so here a library is an index into [`Collected::libraries`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Module {
    Executable,
    Library(u32),
    Kernel,
    /// Memory that no file was mapped to, such as code that was generated at run time.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RawFrame {
    pub module: Module,
    pub offset: u64,
    /// It follows the call that is under way, instead of being the instruction that ran.
    pub is_return_address: bool,
}

#[derive(Default)]
pub struct Collected {
    /// File names.
    pub libraries: IndexSet<String, FxBuildHasher>,
    pub frames: IndexSet<RawFrame, FxBuildHasher>,
    /// The hits of each list of indices into `frames`, the sampled one first.
    pub stacks: FxHashMap<Vec<u32>, u64>,
    /// The file and line of the call that returns to an offset.
    pub call_sites: FxHashMap<(Module, u64), (String, u32)>,
    /// Of all `stacks` together.
    frame_count: usize,
}

/// Only the listed `threads` count: MAQAO drops some tiny ones, and a folder that was reused keeps
/// the processes of earlier runs. Without that list, all count.
pub fn read(
    files: &RunFiles,
    layout: RawLayout,
    threads: &[ThreadTime],
    context: &ReadContext,
) -> Result<Collected, SamplesGap> {
    let mut listed: FxHashMap<(&str, u32), FxHashSet<u32>> = FxHashMap::default();
    for time in threads {
        listed
            .entry((&time.host, time.process))
            .or_default()
            .insert(time.thread);
    }
    let mut collected = Collected::default();
    let processes = files.processes();
    // Asking for every size at once also lets the page fetch these files in one go.
    let all_files = processes
        .iter()
        .flat_map(|process| process.call_sites.into_iter().chain([process.samples]));
    let bytes = all_files
        .filter_map(|file| file.size().ok())
        .fold(0, u64::saturating_add);
    Limit::ALL_SAMPLE_BYTES
        .check(bytes)
        .or(Err(SamplesGap::TooLarge))?;
    for (done, process) in processes.iter().enumerate() {
        context.progress("Reading samples", done, processes.len());
        let own_threads = listed.get(&(process.host, process.process));
        if own_threads.is_some() || listed.is_empty() {
            collected.add_process(process, layout, own_threads)?;
        }
    }
    if collected.stacks.is_empty() {
        return Err(SamplesGap::Missing);
    }
    Ok(collected)
}

impl Collected {
    fn add_process(
        &mut self,
        files: &ProcessFiles,
        layout: RawLayout,
        threads: Option<&FxHashSet<u32>>,
    ) -> Result<(), SamplesGap> {
        let (bytes, call_sites) = read_in_order(files)?;
        let process = ProcessFile::decode(&bytes, layout).ok_or_else(|| damaged(files.samples))?;
        if process.event_count != 1 {
            return Err(SamplesGap::SeveralEvents);
        }
        let mut modules = FxHashMap::default();
        for (&number, library) in &process.libraries {
            let (index, _) = self
                .libraries
                .insert_full(path::file_name(library).to_owned());
            modules.insert(number, Module::Library(index as u32));
        }
        modules.extend([
            (RawPlace::EXECUTABLE, Module::Executable),
            (RawPlace::KERNEL, Module::Kernel),
        ]);
        let module_of = |place: RawPlace| {
            modules
                .get(&place.module())
                .copied()
                .unwrap_or(Module::Unknown)
        };

        let mut frames = Vec::new();
        process.for_each_stack(|thread, stack, hits| {
            if hits > 0 && threads.is_none_or(|threads| threads.contains(&thread)) {
                self.intern_frames(
                    stack
                        .iter()
                        .map(|&place| (module_of(place), place.offset())),
                    &mut frames,
                );
                self.add_stack(&frames, hits);
            }
        });
        // Without call sites, callers only lack their lines.
        let sites = call_sites
            .and_then(|bytes| decode_call_sites(&bytes))
            .unwrap_or_default();
        for site in sites.into_iter().filter(|site| site.line > 0) {
            self.call_sites.insert(
                (module_of(site.place), site.place.offset()),
                (site.file, site.line),
            );
        }
        Limit::STACK_FRAMES
            .check(self.frame_count)
            .or(Err(SamplesGap::TooLarge))
    }

    /// The kernel's functions have no names here, so each stretch of its frames becomes one.
    fn intern_frames(&mut self, stack: impl Iterator<Item = (Module, u64)>, frames: &mut Vec<u32>) {
        frames.clear();
        let mut callee = None;
        for (module, offset) in stack {
            let frame = match module {
                Module::Kernel | Module::Unknown if callee == Some(module) => continue,
                Module::Kernel | Module::Unknown => RawFrame {
                    module,
                    offset: 0,
                    is_return_address: false,
                },
                // Below the kernel is the instruction that was interrupted.
                _ => RawFrame {
                    module,
                    offset,
                    is_return_address: callee.is_some_and(|callee| callee != Module::Kernel),
                },
            };
            frames.push(self.frames.insert_full(frame).0 as u32);
            callee = Some(module);
        }
    }

    fn add_stack(&mut self, frames: &[u32], hits: u32) {
        if let Some(total) = self.stacks.get_mut(frames) {
            *total += u64::from(hits);
        } else {
            self.frame_count += frames.len();
            self.stacks.insert(frames.to_vec(), hits.into());
        }
    }
}

/// The samples and the call sites. Going back in a `.tar.gz` would start it again.
fn read_in_order(files: &ProcessFiles) -> Result<(Vec<u8>, Option<Vec<u8>>), SamplesGap> {
    let read_sites = || bytes_of(files.call_sites?).ok();
    if files
        .call_sites
        .is_some_and(|sites| sites.position() < files.samples.position())
    {
        let call_sites = read_sites();
        Ok((bytes_of(files.samples)?, call_sites))
    } else {
        Ok((bytes_of(files.samples)?, read_sites()))
    }
}
