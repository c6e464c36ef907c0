//! What can be undone for a few seconds: closing reports, and removing them from Recent.

use crate::document::ReportId;
use crate::document::workspace::Workspace;
use crate::store::recent::UNDO_MILLISECONDS;

pub enum Undo {
    Close {
        reports: Vec<ReportId>,
        earlier: Box<Workspace>,
    },
    /// The ids of the entries that were removed from Recent.
    Remove(Vec<String>),
}

/// The steps that can be undone, the latest last. Times are in milliseconds.
#[derive(Default)]
pub struct UndoStack {
    steps: Vec<UndoStep>,
}

struct UndoStep {
    /// What was done, in words.
    done: String,
    undo: Undo,
    expires: u64,
}

impl UndoStack {
    pub fn push(&mut self, done: String, undo: Undo, now: u64) {
        let expires = now + UNDO_MILLISECONDS;
        self.steps.push(UndoStep {
            done,
            undo,
            expires,
        });
        self.prolong(now);
    }

    pub fn pop(&mut self, now: u64) -> Option<Undo> {
        self.expire(now);
        let step = self.steps.pop()?;
        self.prolong(now);
        Some(step.undo)
    }

    /// What the next undo takes back.
    pub fn latest(&self) -> Option<&str> {
        Some(&self.steps.last()?.done)
    }

    pub fn expire(&mut self, now: u64) {
        self.steps.retain(|step| now < step.expires);
    }

    /// Every close lasts as long as the user goes on. A removal cannot: storage deletes its reports.
    fn prolong(&mut self, now: u64) {
        for step in &mut self.steps {
            if matches!(step.undo, Undo::Close { .. }) {
                step.expires = now + UNDO_MILLISECONDS;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closes_are_undone_in_turn_until_the_user_pauses() {
        let close = || Undo::Close {
            reports: Vec::new(),
            earlier: Box::default(),
        };
        let (mut stack, almost) = (UndoStack::default(), UNDO_MILLISECONDS - 1);
        stack.push("a".to_owned(), close(), 0);
        stack.push("removal".to_owned(), Undo::Remove(Vec::new()), 0);
        stack.push("b".to_owned(), close(), almost);
        assert!(stack.pop(2 * almost).is_some());
        assert_eq!(stack.latest(), Some("a"));
        stack.expire(3 * almost);
        assert_eq!(stack.latest(), Some("a"));
        assert!(stack.pop(4 * almost).is_none());
    }
}
