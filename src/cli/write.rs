//! Writing safely: only what Loopscope can open again, and never half a file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::CommandError;
use crate::import::{File, Input, ReadContext};

/// Opens what is about to be written. `what` names it in the refusal: "The pack".
pub fn check_readable(what: &str, bytes: &[u8]) -> Result<(), CommandError> {
    let input = Input::File(File::of_bytes("", bytes));
    let opened = crate::open::open(vec![input], &ReadContext::default());
    match opened.failures.first() {
        None => Ok(()),
        Some(failure) => Err(CommandError::BadInput(format!(
            "{what} was not written, because Loopscope could not open it again. {}",
            failure.error
        ))),
    }
}

/// Writes a temporary file beside `path` and renames it, so that a failure leaves `path` as it was.
///
/// A symbolic link is followed, and the file that is replaced passes on its permissions.
pub fn atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    // A rename would get past the protection.
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let temporary = path.with_file_name(format!(".loopscope-{:016x}.tmp", fastrand::u64(..)));
    let file = fs::File::create_new(&temporary)?;
    let written = fill(file, permissions, bytes).and_then(|()| fs::rename(&temporary, &path));
    if written.is_err() {
        fs::remove_file(&temporary).ok();
    }
    written
}

fn fill(mut file: fs::File, permissions: Option<fs::Permissions>, bytes: &[u8]) -> io::Result<()> {
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    // Network file systems may report a full disk or quota only here.
    file.sync_all()
}

#[test]
fn what_cannot_be_opened_again_is_refused() {
    let reports = crate::Reports::from_text("Name\tCoverage (%)\n○main\t100").unwrap();
    let export = reports.to_json();
    assert!(check_readable("The JSON", export.as_bytes()).is_ok());
    let Err(CommandError::BadInput(message)) = check_readable("The JSON", &export.as_bytes()[..99])
    else {
        panic!("a truncated export was accepted");
    };
    assert!(message.starts_with("The JSON was not written"), "{message}");
}
