//! Text for a terminal: as wide as it is, in colour only where that is wanted, and never a command.

use std::io::Write;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::view::format;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const WARNING: Style = AnsiColor::Yellow.on_default();

/// Longer lines of prose are hard to read.
const WIDEST_PROSE: usize = 100;
const NARROWEST: usize = 20;

/// What is about to be printed.
pub struct Terminal {
    /// `None` for a file or a pipe, where nothing needs to be cut.
    pub width: Option<usize>,
    has_colour: bool,
    text: String,
}

impl Terminal {
    pub fn of_standard_output() -> Self {
        let asked = std::env::var("COLUMNS")
            .ok()
            .and_then(|columns| columns.parse().ok());
        let measured =
            terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
        Self {
            width: asked.or(measured).map(|width: usize| width.max(NARROWEST)),
            has_colour: AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
            text: String::new(),
        }
    }

    /// Part of a line.
    pub fn write(&mut self, style: Style, text: &str) {
        let style = if self.has_colour { style } else { PLAIN };
        self.text += &format!("{style}{}{style:#}", harmless(text));
    }

    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// Whole lines, wrapped. The first starts with `lead`, and the others are indented as far.
    pub fn paragraph(&mut self, style: Style, lead: &str, text: &str) {
        if text.is_empty() {
            return;
        }
        let indent = " ".repeat(lead.width());
        let options = textwrap::Options::new(self.width.unwrap_or(usize::MAX).min(WIDEST_PROSE))
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .initial_indent(lead)
            .subsequent_indent(&indent);
        for line in textwrap::wrap(&harmless(text), options) {
            self.write(style, &line);
            self.end_line();
        }
    }

    /// Markdown or CSV, which has lines of its own and is never wrapped.
    pub fn verbatim(&mut self, text: &str) {
        for line in text.trim_start_matches('\u{feff}').lines() {
            self.text += &harmless(line);
            self.text.push('\n');
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.text.into_bytes()
    }
}

/// One line on standard error. There is nowhere to report that this fails.
pub fn tell(message: &str) {
    writeln!(std::io::stderr(), "{}", harmless(message)).ok();
}

/// A terminal obeys these, or reorders the text around them.
fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn harmless(text: &str) -> String {
    text.replace(['\t', '\n'], " ")
        .replace(is_command, "\u{fffd}")
}

/// The same JSON. Its own escapes cover only the control characters below a space.
pub fn harmless_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character > ' ' && is_command(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// In the terminal's columns, of which a character takes up to two.
pub fn width_of(text: &str) -> usize {
    harmless(text).width()
}

/// A text of exactly this width: filled up with spaces, or cut in the middle.
pub fn fitted(text: &str, width: usize) -> String {
    let mut text = harmless(text);
    if text.width() > width {
        let widest = text
            .chars()
            .filter_map(UnicodeWidthChar::width)
            .max()
            .unwrap_or(1);
        text = format::clipped(&text, width / widest.max(1));
    }
    let spaces = " ".repeat(width.saturating_sub(text.width()));
    text + &spaces
}

/// The nearest of the 216 colours that every terminal has to one of the page's, `#rrggbb`.
pub fn colour(of_page: &str) -> Style {
    let rgb = u32::from_str_radix(of_page.trim_start_matches('#'), 16).unwrap_or(0x80_80_80);
    let [_, red, green, blue] = rgb.to_be_bytes().map(|level| level.saturating_sub(35) / 40);
    Ansi256Color(16 + 36 * red + 6 * green + blue).on_default()
}

/// A bar in a field of `width` characters. Both lengths are fractions of it.
pub fn bar(solid: f64, pale: f64, width: usize) -> String {
    let [solid, pale] =
        [solid, pale.max(solid)].map(|length| (length * width as f64).round() as usize);
    fitted(&("█".repeat(solid) + &"░".repeat(pale - solid)), width)
}
