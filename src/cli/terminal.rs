//! Terminal output: wrapping, colour, and removing control characters from report text.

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

/// A buffer for standard output.
pub struct Terminal {
    /// `None` for a file or a pipe, where nothing is truncated.
    pub width: Option<usize>,
    has_colour: bool,
    text: String,
}

impl Terminal {
    pub fn for_stdout() -> Self {
        let requested = std::env::var("COLUMNS").ok();
        let requested = requested.and_then(|columns| columns.parse().ok());
        let measured =
            terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
        Self {
            // Batch systems set COLUMNS to 0 when they do not know the width.
            width: [requested, measured]
                .into_iter()
                .flatten()
                .find(|&width: &usize| width > 0)
                .map(|width| width.max(NARROWEST)),
            has_colour: AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
            text: String::new(),
        }
    }

    /// Part of a line.
    pub fn write(&mut self, style: Style, text: &str) {
        let style = if self.has_colour { style } else { PLAIN };
        self.text += &format!("{style}{}{style:#}", sanitise(text));
    }

    pub fn json(&mut self, value: &serde_json::Value) {
        self.text += &escape_json(&format!("{value:#}\n"));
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
        for line in textwrap::wrap(&sanitise(text), options) {
            self.write(style, &line);
            self.end_line();
        }
    }

    /// Markdown or CSV, which has lines of its own and is never wrapped.
    pub fn verbatim(&mut self, text: &str) {
        for line in text.trim_start_matches('\u{feff}').lines() {
            self.text += &sanitise(line);
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.end_line();
        self.paragraph(STRONG, "", text);
    }

    /// A remark after a blank line.
    pub fn footnote(&mut self, text: &str) {
        self.end_line();
        self.paragraph(FAINT, "", text);
    }
}

impl From<Terminal> for Vec<u8> {
    fn from(terminal: Terminal) -> Self {
        terminal.text.into_bytes()
    }
}

/// One line on standard error. A failure is ignored: there is nowhere to report it.
pub fn log(message: &str) {
    writeln!(std::io::stderr(), "{}", sanitise(message)).ok();
}

/// Control characters, and the bidirectional overrides that reorder the text around them.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn sanitise(text: &str) -> String {
    text.replace(['\t', '\n'], " ")
        .replace(is_control, "\u{fffd}")
}

/// Escapes the control characters above U+0020, which a JSON writer leaves as they are.
pub fn escape_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character > ' ' && is_control(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// The width in terminal columns. A character takes up to two.
pub fn width_of(text: &str) -> usize {
    sanitise(text).width()
}

/// Pads a text with spaces, or truncates it in the middle, to exactly this width.
pub fn fit(text: &str, width: usize) -> String {
    let mut text = sanitise(text);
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

/// The nearest of the 216 standard terminal colours to `#rrggbb`.
pub fn colour(hex: &str) -> Style {
    let rgb = u32::from_str_radix(hex.trim_start_matches('#'), 16).unwrap_or(0x80_80_80);
    let [_, red, green, blue] = rgb.to_be_bytes().map(|level| level.saturating_sub(35) / 40);
    Ansi256Color(16 + 36 * red + 6 * green + blue).on_default()
}

/// A bar in a field of `width` characters. Both lengths are fractions of it.
pub fn bar(solid: f64, pale: f64, width: usize) -> String {
    let [solid, pale] =
        [solid, pale.max(solid)].map(|length| (length * width as f64).round() as usize);
    fit(&("█".repeat(solid) + &"░".repeat(pale - solid)), width)
}
