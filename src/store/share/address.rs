//! A whole link, and what its sender is told of it.

use crate::view::format;

/// Firefox opens no longer address.
const LONGEST: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// Empty where no link would work for others.
    pub text: String,
    /// Such as `1,768 characters`.
    pub length: String,
    /// Where it can be sent, or why there is none.
    pub remark: String,
    pub is_warning: bool,
}

impl Link {
    /// `address` is where others can reach the app, as the user typed it.
    pub fn new(address: &str, fragment: &str) -> Self {
        let address = site(address);
        let text = format!("{}#{fragment}", address.as_deref().unwrap_or_default());
        let is_usable = address.is_ok() && text.len() <= LONGEST;
        let warning = address
            .err()
            .map(str::to_owned)
            .or_else(|| length_warning(text.len()));
        Self {
            length: format::count(text.len(), "character"),
            text: if is_usable { text } else { String::new() },
            is_warning: warning.is_some(),
            remark: warning
                .unwrap_or("It fits a message in Discord, Slack, GitHub or mail.".to_owned()),
        }
    }
}

/// Which tools will truncate a link of this many characters, if any will.
pub fn length_warning(characters: usize) -> Option<String> {
    let warning = match characters {
        ..=2_000 => return None,
        2_001..=4_000 => {
            "Too long for Discord, which takes 2,000 characters. It fits Slack, GitHub and mail."
        }
        4_001..=65_536 => {
            "Discord and Slack will truncate a link this long. It fits GitHub and mail."
        }
        65_537..=LONGEST => {
            "Discord, Slack and GitHub will truncate a link this long. Share less, or save a file."
        }
        _ => "Firefox cannot open a link this long. Share less, or save a file.",
    };
    Some(warning.to_owned())
}

/// The address without its fragment, and with `https://` if it has no scheme; or what is wrong with it.
fn site(typed: &str) -> Result<String, &'static str> {
    let address = typed.trim().split('#').next().unwrap_or_default();
    let (scheme, rest) = address.split_once("://").unwrap_or(("https", address));
    if address.is_empty() || !matches!(&*scheme.to_ascii_lowercase(), "http" | "https") {
        return Err(
            "This copy is at an address that others cannot reach. Give the address of a hosted Loopscope, or send the file.",
        );
    }
    if rest.is_empty() || rest.starts_with('/') || rest.contains(char::is_whitespace) {
        return Err("That is not a web address. Write it as example.github.io/loopscope/.");
    }
    Ok(format!("{scheme}://{rest}"))
}
