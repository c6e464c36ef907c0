//! `loopscope json`: the JSON export.

use crate::cli::arguments::JsonArgs;
use crate::cli::{CommandError, Outcome, read, terminal, write};
use crate::store::json;
use crate::store::private::Code;

pub fn run(arguments: &JsonArgs) -> Result<Outcome, CommandError> {
    let loaded = read::all(&arguments.paths.all)?;
    let mut workspace = loaded.workspace;
    read::remarks(&mut workspace.document, &arguments.remarks.files)?;
    let json = if arguments.details {
        read::all_details(&mut workspace.document);
        json::write_with_details(&workspace, Some(Code::Included))
    } else {
        json::write(&workspace)
    };
    // The check reads the reports again, and two copies need not be in memory.
    drop(workspace);
    let json = terminal::escape_json(&json);
    write::check_readable("The JSON", json.as_bytes())?;
    Ok(Outcome::new(json, loaded.status))
}
