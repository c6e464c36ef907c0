//! What the Share dialog says of a link.

use crate::view::format;

/// Chat and mail tools start to cut links at about this many characters.
const SAFE_LENGTH: usize = 4_000;
/// Firefox opens no longer address.
const LONGEST: usize = 1_000_000;

/// The thresholds on offer for folding cold rows, in percent.
pub const THRESHOLDS: [f64; 5] = [0.0, 0.1, 0.5, 1.0, 5.0];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Share {
    /// Empty where no link would work for others.
    pub link: String,
    pub remark: String,
    pub is_long: bool,
}

impl Share {
    /// `address` is where others can reach the app, if that is known.
    pub fn new(address: &str, fragment: &str) -> Self {
        let address = address.trim().split('#').next().unwrap_or_default();
        let link = format!("{address}#{fragment}");
        let length = format::count(link.len(), "character");
        let is_long = link.len() > SAFE_LENGTH;
        let (is_usable, remark) = if !["http://", "https://"]
            .iter()
            .any(|scheme| address.starts_with(scheme))
        {
            let advice = "Give the https:// address of a hosted Loopscope, or send the file.";
            (
                false,
                format!("This copy is at an address that others cannot reach. {advice}"),
            )
        } else if link.len() > LONGEST {
            (
                false,
                format!("{length}, more than browsers open. Fold cold rows, or send the file."),
            )
        } else if is_long {
            let advice = "fold cold rows, or send the file";
            (
                true,
                format!("{length}. Chat and mail tools may cut a link this long: {advice}."),
            )
        } else {
            (true, format!("{length}."))
        };
        let link = if is_usable { link } else { String::new() };
        Self {
            link,
            remark,
            is_long,
        }
    }
}
