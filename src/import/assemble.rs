//! Puts the pieces read from one folder together into reports.

use crate::import::files::path::directory;
use crate::import::maqao::join;
use crate::import::maqao::listing::Listing;
use crate::import::{ImportError, Job, title};
use crate::report::{Fact, Source};

/// What one table or file contributes.
pub enum Piece {
    Tree(Source),
    Listing(Listing),
    Facts(Vec<Fact>),
    CategoryNames(Vec<String>),
}

/// `pieces` come with the paths of their files.
pub async fn assemble(pieces: Vec<(&str, Piece)>, job: &Job) -> Result<Vec<Source>, ImportError> {
    let mut sources = Vec::new();
    let (mut function_lists, mut loop_lists) = (Vec::new(), Vec::new());
    let (mut facts, mut category_names) = (Vec::new(), Vec::new());
    for (path, piece) in pieces {
        match piece {
            Piece::Tree(source) => sources.push((path, source)),
            Piece::Listing(listing) if listing.lists_loops() => loop_lists.push((path, listing)),
            Piece::Listing(listing) => function_lists.push((path, listing)),
            Piece::Facts(found) => facts = found,
            Piece::CategoryNames(names) => category_names = names,
        }
    }
    // With several tables at hand, nothing says which one a companion belongs to.
    if let [(_, source)] = &mut sources[..]
        && let Some(at) = loop_lists
            .iter()
            .position(|(_, listing)| listing.is_loop_index())
    {
        join::add_loop_index(source, &loop_lists.remove(at).1, job)?;
    }
    let is_pair =
        function_lists.len() == 1 && loop_lists.len() == 1 && !loop_lists[0].1.is_loop_index();
    let partner = loop_lists.pop_if(|_| is_pair).map(|(_, listing)| listing);
    let of_functions = function_lists
        .iter()
        .map(|(path, list)| (*path, list, Some(list), partner.as_ref()));
    let of_loops = loop_lists
        .iter()
        .map(|(path, list)| (*path, list, None, Some(list)));
    for (path, listing, functions, loops) in of_functions.chain(of_loops) {
        let mut source = join::tree_of(functions, loops, &category_names, job).await?;
        source.title.clone_from(&listing.title);
        // The CSV files name their run only by their folder: `lprof_npsu_run_3`.
        if let (Some((_, number)), [run]) =
            (directory(path).rsplit_once("_run_"), &mut source.runs[..])
            && run.is_empty()
            && number.parse::<u32>().is_ok()
        {
            *run = format!("run_{number}");
        }
        sources.push((path, source));
    }
    match &mut sources[..] {
        [] if !facts.is_empty() => return Err(ImportError::OtherPage("Global".to_owned())),
        [] => return Err(ImportError::NoTable),
        [(_, source)] => {
            facts.retain(|fact| fact.run.is_none_or(|run| run < source.runs.len()));
            source.facts.append(&mut facts);
        }
        _ => {}
    }
    let titled = sources.into_iter().map(|(path, mut source)| {
        if let Some(title) = title::of_path(path) {
            source.title = title.to_owned();
        } else if source.title.is_empty() {
            source.title = title::of_content(&source);
        }
        source
    });
    Ok(titled.collect())
}
