//! `loopscope link`: a link that holds the reports.

use crate::cli::arguments::LinkArgs;
use crate::cli::terminal::{self, Terminal};
use crate::cli::{CommandError, Outcome, read, write};
use crate::import::ReadContext;
use crate::store::private::{self, Consent};
use crate::store::{link, share};

pub fn run(arguments: &LinkArgs) -> Result<Outcome, CommandError> {
    let site = site(arguments.site.as_deref().unwrap_or_default())?;
    let loaded = read::all(&arguments.paths.all)?;
    let consent = Consent {
        paths: arguments.with_paths,
        ..Consent::default()
    };
    let cleared = private::clear(&loaded.workspace, consent, &ReadContext::default())
        .map_err(|error| CommandError::BadInput(error.to_string()))?;
    let link = format!("{site}#{}", link::encode(&cleared.workspace));
    write::check_readable("The link", link.as_bytes())?;
    if let Some(warning) = share::length_warning(link.len()) {
        terminal::log(&warning);
    }
    let mut reports = loaded.workspace.document.reports().iter();
    if reports.any(|open| open.pages.is_some() || !open.details.is_empty()) {
        terminal::log(
            "The link holds the tables. Causes that rest on the code and its samples need a pack, or the page's Share with source.",
        );
    }
    let mut out = Terminal::for_stdout();
    out.verbatim(&link);
    Ok(Outcome::new(out, loaded.status))
}

/// The address without its fragment. It may be empty.
fn site(address: &str) -> Result<&str, CommandError> {
    let site = address.trim().split('#').next().unwrap_or_default();
    if site.is_empty() || site.starts_with("https://") || site.starts_with("http://") {
        return Ok(site);
    }
    Err(CommandError::WrongUsage(format!(
        "The site must start with https:// or http://, and “{site}” does not."
    )))
}
