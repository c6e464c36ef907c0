//! Lines of code with loops marked beside them: what the source and the assembly panes both draw.

use std::ops::Range;
use std::sync::Arc;

use crate::report::RowId;
use crate::view::syntax::Syntax;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListingContent {
    /// The text after the pane's title.
    pub caption: String,
    pub lines: Vec<ListedLine>,
    pub bars: Vec<LoopBar>,
    /// The lines to scroll to first.
    pub focus: Range<usize>,
    /// The lines that have samples of the row, the hottest first.
    pub hot_lines: Vec<usize>,
    /// What the shares rest on, or why there are none.
    pub footnote: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListedLine {
    pub kind: LineKind,
    pub id: CodeLineId,
    /// A percentage in the margin. Mostly empty.
    pub share: String,
    /// The length of the bar beside it, from 0 to 1.
    pub heat: f64,
    /// The line's number, or the instruction's address.
    pub number: String,
    /// Empty in source.
    pub mnemonic: String,
    pub text: String,
    pub syntax: Syntax,
    /// What kind of instruction it is.
    pub note: String,
    pub is_packed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineKind {
    /// Code of the selected row.
    Own,
    /// Code around it, or of a loop inside it.
    #[default]
    Other,
    /// The name of a file.
    File,
    /// The name of the function whose lines follow.
    Routine,
    /// It stands for lines that are not known.
    Gap,
    /// What the compiler says of the line above. Its mnemonic is the compiler's name.
    Remark,
}

/// A line's identity, which survives the insertion of other lines. Both fields are `None` unless
/// the line is code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodeLineId {
    pub place: Option<Place>,
    pub address: Option<u64>,
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u32,
    pub path: Arc<str>,
}

/// The extent of a loop, or of several that were compiled from the same lines.
#[derive(Clone, Debug, PartialEq)]
pub struct LoopBar {
    /// Indices into the listing.
    pub lines: Range<usize>,
    /// Its column in the margin, from the left.
    pub lane: usize,
    /// What a click selects.
    pub row: RowId,
    /// That loop if it has any time, or else the hottest that has.
    pub row_with_time: Option<RowId>,
    pub is_selected: bool,
    pub colour: &'static str,
    pub tooltip: String,
}

impl ListedLine {
    pub fn is_code(&self) -> bool {
        matches!(self.kind, LineKind::Own | LineKind::Other)
    }

    /// Whether it is the picked line, was compiled from it, or has the same source.
    pub fn is_tied_to(&self, picked: &CodeLineId) -> bool {
        self.is_code()
            && (self.id == *picked || picked.place.is_some() && self.id.place == picked.place)
    }

    /// The source line of an instruction, as `heat.c:45`.
    pub fn origin(&self) -> String {
        match &self.id {
            CodeLineId {
                place: Some(place),
                address: Some(_),
            } => place.label(),
            _ => String::new(),
        }
    }

    /// In characters, with a tab as wide as the style sheet makes it.
    fn width(&self) -> usize {
        self.text.len() + 3 * self.text.bytes().filter(|&byte| byte == b'\t').count()
    }
}

impl Place {
    pub fn label(&self) -> String {
        format!("{}:{}", super::file_name(&self.path), self.line)
    }
}

impl ListingContent {
    pub fn lanes(&self) -> usize {
        self.bars.iter().map(|bar| bar.lane + 1).max().unwrap_or(0)
    }

    /// The most characters in a number, in a mnemonic and in a text.
    pub fn widths(&self) -> [usize; 3] {
        let mut widths = [0; 3];
        for line in self.lines.iter().filter(|line| line.is_code()) {
            let own = [line.number.len(), line.mnemonic.len(), line.width()];
            widths = [0, 1, 2].map(|part| widths[part].max(own[part]));
        }
        widths
    }

    pub fn bars_at(&self, index: usize) -> impl Iterator<Item = &LoopBar> {
        self.bars
            .iter()
            .filter(move |bar| bar.lines.contains(&index))
    }

    /// The innermost loop around a line. The time of a hot line cannot be in a loop without any.
    pub fn loop_at(&self, index: usize) -> Option<RowId> {
        let is_hot = !self.lines.get(index)?.share.is_empty();
        let loops = self.bars_at(index).filter_map(|bar| {
            let row = if is_hot { bar.row_with_time? } else { bar.row };
            Some((bar.lines.len(), row))
        });
        loops.min_by_key(|&(length, _)| length).map(|(_, row)| row)
    }

    pub fn position(&self, id: &CodeLineId) -> Option<usize> {
        self.lines
            .iter()
            .position(|line| line.is_code() && line.id == *id)
    }

    /// The picked line, or else the hottest or the first that is tied to it.
    pub fn cursor(&self, picked: &CodeLineId) -> Option<usize> {
        let first_tied = || self.lines.iter().position(|line| line.is_tied_to(picked));
        let hottest_tied = || {
            self.hot_lines
                .iter()
                .copied()
                .find(|&index| self.lines[index].is_tied_to(picked))
        };
        self.position(picked)
            .or_else(hottest_tied)
            .or_else(first_tied)
    }

    /// How many instructions come from the picked line: `7 from heat.c:45`.
    pub fn tie(&self, picked: &CodeLineId) -> String {
        let tied = self.lines.iter().filter(|line| line.is_tied_to(picked));
        match (tied.count(), &picked.place) {
            (_, None) => "no source line".to_owned(),
            (0, Some(place)) => format!("none from {}", place.label()),
            (count, Some(place)) => format!("{count} from {}", place.label()),
        }
    }

    /// The line of code `step` lines from the cursor. Without a cursor, an arrow key picks the
    /// start of the focus.
    pub fn line_after(&self, cursor: Option<usize>, step: isize) -> Option<&ListedLine> {
        let target = match cursor {
            None if step.unsigned_abs() == 1 => self.focus.start,
            _ => cursor
                .unwrap_or(self.focus.start)
                .saturating_add_signed(step),
        };
        let target = target.min(self.lines.len().checked_sub(1)?);
        let below = self.lines[target..].iter().find(|line| line.is_code());
        let above = self.lines[..=target].iter().rfind(|line| line.is_code());
        if step < 0 {
            above.or(below)
        } else {
            below.or(above)
        }
    }

    /// For the clipboard: all of the assembly, and the selected row's lines of the source.
    pub fn text(&self) -> String {
        let has_own = self.lines.iter().any(|line| line.kind == LineKind::Own);
        let mut text = String::new();
        for line in self.lines.iter().filter(|line| line.is_code()) {
            if line.id.address.is_some() {
                text += format!("{} {} {}", line.number, line.mnemonic, line.text).trim_end();
            } else if line.kind == LineKind::Own || !has_own {
                text += &line.text;
            } else {
                continue;
            }
            text.push('\n');
        }
        text
    }
}

/// The first block of the row's own lines in the first file.
///
/// Shorter blocks are skipped: they are usually lines that the compiler moved in from far above.
pub(super) fn focus(lines: &[ListedLine]) -> Range<usize> {
    const SHORTEST_BLOCK: usize = 3;
    let (mut start, mut first) = (0, None);
    let is_own = |line: &ListedLine| matches!(line.kind, LineKind::Own | LineKind::Remark);
    for block in lines.chunk_by(|a, b| a.kind == b.kind || is_own(a) && is_own(b)) {
        let range = start..start + block.len();
        start = range.end;
        match block[0].kind {
            LineKind::Own if block.len() >= SHORTEST_BLOCK => return range,
            LineKind::Own => first = first.or(Some(range)),
            LineKind::File if first.is_some() => break,
            _ => {}
        }
    }
    first.unwrap_or_default()
}
