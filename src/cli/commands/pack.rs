//! `loopscope pack`: tables and details in one small file.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use crate::cli::arguments::PackArgs;
use crate::cli::terminal::log;
use crate::cli::{CommandError, Outcome, read, write};
use crate::document::OpenReport;
use crate::report::details::Gap;
use crate::store::pack;
use crate::store::private::{Code, clear_details};
use crate::view::format;

/// What `--output` names.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Stdout,
    /// A named pipe or a device, which a rename would destroy.
    Stream,
    /// Nothing yet, or an empty file such as `mktemp` makes.
    NewFile,
    EarlierPack,
}

pub fn run(arguments: &PackArgs) -> Result<Outcome, CommandError> {
    let path = &*arguments.output;
    // Fail before the slow part. The file is checked again when it is about to be replaced.
    destination(path)?;
    let loaded = read::merge(read::each(&arguments.paths.all, Some(path))?)?;
    let mut workspace = loaded.workspace;
    read::remarks(&mut workspace.document, &arguments.remarks.files)?;
    read::all_details(&mut workspace.document);
    let reports = workspace.document.reports();
    let lost_pages: Vec<String> = reports.iter().filter_map(note_on_lost_pages).collect();
    lost_pages.iter().for_each(|note| log(note));
    let is_complete = loaded.problems.is_empty() && lost_pages.is_empty();
    let reports = format::count(reports.len(), "report");

    if arguments.no_source {
        for open in workspace.document.reports_mut() {
            open.details = Arc::new(clear_details(&open.details, Code::LeftOut));
        }
    }
    let pack = pack::write(&workspace);
    // The check reads the reports again, and two copies need not be in memory.
    drop(workspace);
    write::check_readable("The pack", &pack)?;

    let written = match destination(path)? {
        Destination::Stdout => return Ok(Outcome::new(pack, loaded.status)),
        Destination::Stream => fs::write(path, &pack),
        Destination::EarlierPack if !is_complete && !has_content(path, &pack) => {
            return Err(CommandError::BadInput(format!(
                "{} was not replaced, because part of the input could not be read. \
                 To pack the rest, remove that file or choose another name.",
                path.display()
            )));
        }
        Destination::EarlierPack | Destination::NewFile => write::atomically(path, &pack),
    };
    written.map_err(|error| unwritable(path, &error))?;
    let size = format::count(pack.len(), "byte");
    log(&format!("{}: {reports} in {size}.", path.display()));
    Ok(Outcome::new([], loaded.status))
}

fn destination(path: &Path) -> Result<Destination, CommandError> {
    if read::is_dash(path) {
        return match io::stdout().is_terminal() {
            true => Err(CommandError::WrongUsage(
                "A pack is binary. Redirect standard output, or name a file.".to_owned(),
            )),
            false => Ok(Destination::Stdout),
        };
    }
    let is_pack = || fs::File::open(path).map(pack::is_pack_file);
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Destination::NewFile),
        Err(error) => Err(unwritable(path, &error)),
        Ok(found) if found.is_dir() => Err(unwritable(path, &io::ErrorKind::IsADirectory.into())),
        Ok(found) if !found.is_file() => Ok(Destination::Stream),
        Ok(found) if found.len() == 0 => Ok(Destination::NewFile),
        Ok(_) if is_pack().map_err(|error| unwritable(path, &error))? => {
            Ok(Destination::EarlierPack)
        }
        Ok(_) => Err(CommandError::BadInput(format!(
            "{} exists and is not a Loopscope pack, so it was not replaced. Choose another name.",
            path.display()
        ))),
    }
}

fn has_content(path: &Path, bytes: &[u8]) -> bool {
    fs::read(path).is_ok_and(|content| content == bytes)
}

fn unwritable(path: &Path, error: &io::Error) -> CommandError {
    CommandError::BadInput(format!("{} could not be written: {error}", path.display()))
}

/// How many of a report's pages of details are missing or unreadable, if any are.
fn note_on_lost_pages(open: &OpenReport) -> Option<String> {
    let count = |kinds: &[Gap]| {
        let pages = open.details.iter();
        let lost = pages.filter(|(_, page)| page.gaps.iter().any(|gap| kinds.contains(gap)));
        lost.count()
    };
    let missing = count(&[Gap::PageMissing]);
    let unreadable = count(&[
        Gap::PageUnreadable,
        Gap::PageTooLarge,
        Gap::PageCutShort,
        Gap::PageDamaged,
    ]);
    let losses = [(missing, "missing"), (unreadable, "damaged or unreadable")];
    let losses = losses.into_iter().filter(|&(count, _)| count > 0);
    let losses = format::listed(losses.map(|(count, what)| format!("{count} {what}")));
    let pages = format::count(open.details.iter().count(), "page");
    (!losses.is_empty()).then(|| format!("{}: {losses} of {pages} of details.", open.title))
}
