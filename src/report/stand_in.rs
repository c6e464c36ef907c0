//! Comparing texts that a link may have replaced by stand-ins.
//!
//! Each link numbers its stand-ins from 1, so `<arguments1>` of one says nothing of another's.
//! Those that decide whether runs are comparable therefore name their link: `<arguments1@3fa2>`.

/// The link that the stand-in at the end of a text came from.
pub fn link_of_stand_in(text: &str) -> Option<&str> {
    let (_, stand_in) = text.strip_suffix('>')?.rsplit_once('<')?;
    Some(stand_in.split_once('@')?.1)
}

/// Whether the originals of two texts are known to be equal or known to differ.
pub fn can_compare(a: &str, b: &str) -> bool {
    link_of_stand_in(a) == link_of_stand_in(b) || has_no_arguments(a) || has_no_arguments(b)
}

/// Nothing, or `<executable>` alone. A stand-in is never for nothing, so it differs from these.
fn has_no_arguments(text: &str) -> bool {
    text.is_empty() || (text.starts_with('<') && !text.contains([' ', '@']))
}
