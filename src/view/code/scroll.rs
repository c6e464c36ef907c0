//! The geometry of a virtualised listing, and where it scrolls to.

use std::ops::Range;
use std::sync::Arc;

use super::{CodeLineId, ListingContent};
use crate::report::RowId;

/// In pixels; `--line` of `.listing` in the style sheet.
pub const LINE_HEIGHT: f64 = 20.0;

/// Lines are drawn this many at a time, so that most scroll events change nothing.
const BATCH: usize = 8;
/// The least number of lines left above those that are jumped to.
const LINES_ABOVE: usize = 3;

/// The part of a listing that is in sight, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CodeViewport {
    pub top: f64,
    pub height: f64,
}

/// The lines in sight, and a batch on either side.
pub fn lines_to_draw(viewport: CodeViewport, count: usize) -> Range<usize> {
    let first = ((viewport.top / LINE_HEIGHT) as usize / BATCH).saturating_sub(1) * BATCH;
    let length = (viewport.height / LINE_HEIGHT) as usize + 3 * BATCH;
    first.min(count)..(first + length).min(count)
}

/// How many lines a key moves by in a list. `name` is as `KeyboardEvent.key`.
pub fn step_of_key(name: &str, page_lines: isize) -> Option<isize> {
    Some(match name {
        "ArrowDown" => 1,
        "ArrowUp" => -1,
        "PageDown" => page_lines,
        "PageUp" => -page_lines,
        "End" => isize::MAX,
        "Home" => isize::MIN,
        _ => return None,
    })
}

/// What a pane shows at one moment.
#[derive(Clone)]
pub struct PaneState {
    pub row: RowId,
    pub listing: Arc<ListingContent>,
    pub picked: Option<CodeLineId>,
}

impl PaneState {
    /// The scroll position for this state, given the previous one.
    ///
    /// The pane does not move when lines arrive from other pages, or when the target is already
    /// visible.
    pub fn top_after(&self, before: Option<&Self>, viewport: CodeViewport) -> f64 {
        let kept = before.and_then(|before| self.top_keeping_place(before, viewport.top));
        let is_newly_picked = before.is_none_or(|before| before.picked != self.picked);
        let has_new_focus = before.is_none_or(|before| before.focus() != self.focus());
        let cursor = self.picked.as_ref().and_then(|id| self.listing.cursor(id));
        let wanted = match (cursor, kept) {
            (Some(line), _) if is_newly_picked || has_new_focus => line..line + 1,
            (_, Some(top)) if !has_new_focus => return top,
            _ => self.listing.focus.clone(),
        };
        let nearby = kept.and_then(|top| nudged(CodeViewport { top, ..viewport }, &wanted));
        // A single line goes near the middle, to show the head of its loop too.
        let spare = ((viewport.height / LINE_HEIGHT) as usize).saturating_sub(1);
        let above = if cursor.is_some() {
            LINES_ABOVE.max(spare / 2)
        } else {
            LINES_ABOVE
        };
        nearby.unwrap_or(top_of(wanted.start.saturating_sub(above)))
    }

    fn focus(&self) -> (RowId, Option<&CodeLineId>) {
        let first = self.listing.lines.get(self.listing.focus.start);
        (self.row, first.map(|line| &line.id))
    }

    /// The scroll position that keeps the same line at the top, if this listing has it.
    fn top_keeping_place(&self, before: &Self, top: f64) -> Option<f64> {
        let lines = before.listing.lines.iter().enumerate();
        let (old, line) = lines
            .skip((top / LINE_HEIGHT) as usize)
            .find(|(_, line)| line.is_code())?;
        let new = self.listing.position(&line.id)?;
        Some((top + top_of(new) - top_of(old)).max(0.0))
    }
}

fn top_of(line: usize) -> f64 {
    line as f64 * LINE_HEIGHT
}

/// The nearest position that shows the lines, or half a pane of them. `None` if that is over a line
/// away.
fn nudged(viewport: CodeViewport, lines: &Range<usize>) -> Option<f64> {
    let start = top_of(lines.start);
    let end = top_of(lines.end).min(start + viewport.height / 2.0);
    let top = viewport.top.max(end - viewport.height).min(start);
    ((top - viewport.top).abs() <= LINE_HEIGHT).then_some(top)
}
