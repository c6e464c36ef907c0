//! Puts the parts read from one batch of files together into sources.

use super::listing::Listing;
use super::{Part, join, loop_index};
use crate::import::files::path::directory;
use crate::import::{ImportError, Job, title};
use crate::report::{Fact, Source};

/// The parts by kind, each table with the path of its file.
#[derive(Default)]
struct Parts<'a> {
    trees: Vec<(&'a str, Source)>,
    function_lists: Vec<(&'a str, Listing)>,
    loop_lists: Vec<(&'a str, Listing)>,
    facts: Vec<Fact>,
    category_names: Vec<String>,
}

/// `parts` come with the paths of their files.
pub async fn assemble(parts: Vec<(&str, Part)>, job: &Job) -> Result<Vec<Source>, ImportError> {
    let mut parts = Parts::sort(parts);
    parts.join_loop_index(job)?;
    parts.join_listings(job).await?;
    parts.join_facts()?;
    Ok(parts.trees.into_iter().map(titled).collect())
}

impl<'a> Parts<'a> {
    fn sort(all: Vec<(&'a str, Part)>) -> Self {
        let mut parts = Self::default();
        for (path, part) in all {
            match part {
                Part::Tree(source) => parts.trees.push((path, source)),
                Part::Listing(list) if list.lists_loops() => parts.loop_lists.push((path, list)),
                Part::Listing(list) => parts.function_lists.push((path, list)),
                Part::Facts(facts) => parts.facts = facts,
                Part::CategoryNames(names) => parts.category_names = names,
            }
        }
        parts
    }

    /// With several tables at hand, nothing says which one the index belongs to.
    fn join_loop_index(&mut self, job: &Job) -> Result<(), ImportError> {
        let index = self
            .loop_lists
            .iter()
            .position(|(_, list)| list.is_loop_index());
        match (&mut self.trees[..], index) {
            ([(_, tree)], Some(index)) => {
                loop_index::add(tree, &self.loop_lists.remove(index).1, job)
            }
            _ => Ok(()),
        }
    }

    /// Makes one tree of a list of functions and its list of loops, and one of each other list.
    async fn join_listings(&mut self, job: &Job) -> Result<(), ImportError> {
        let is_pair = matches!(
            (&self.function_lists[..], &self.loop_lists[..]),
            ([_], [(_, loops)]) if !loops.is_loop_index()
        );
        let partner = self.loop_lists.pop_if(|_| is_pair).map(|(_, loops)| loops);
        for (path, list) in self.function_lists.iter().chain(&self.loop_lists) {
            let (functions, loops) = if list.lists_loops() {
                (None, Some(list))
            } else {
                (Some(list), partner.as_ref())
            };
            let mut source = join::tree_of(functions, loops, &self.category_names, job).await?;
            source.title.clone_from(&list.title);
            name_run_by_directory(&mut source, path);
            self.trees.push((path, source));
        }
        Ok(())
    }

    fn join_facts(&mut self) -> Result<(), ImportError> {
        match &mut self.trees[..] {
            [] if !self.facts.is_empty() => {
                return Err(ImportError::OtherPage("Global".to_owned()));
            }
            [] => return Err(ImportError::NoTable),
            [(_, tree)] => {
                self.facts
                    .retain(|fact| fact.run.is_none_or(|run| run < tree.runs.len()));
                tree.facts.append(&mut self.facts);
            }
            _ => {}
        }
        Ok(())
    }
}

/// The CSV files name their run only by their directory: `lprof_npsu_run_3`.
fn name_run_by_directory(source: &mut Source, path: &str) {
    if let Some((_, number)) = directory(path).rsplit_once("_run_")
        && number.parse::<u32>().is_ok()
        && source.runs == [""]
    {
        source.runs[0] = format!("run_{number}");
    }
}

fn titled((path, mut source): (&str, Source)) -> Source {
    if let Some(title) = title::of_path(path) {
        source.title = title.to_owned();
    } else if source.title.is_empty() {
        source.title = title::of_content(&source);
    }
    source
}
