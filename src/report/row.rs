//! One function or loop.

use serde::{Deserialize, Serialize};

use super::{Strings, Text};
use crate::symbol::{LineRange, LoopName};

/// A row's identity: its position in the table. Names are not unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RowId(u32);

impl RowId {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Function,
    /// A loop with loops inside it, whether the table lists them or not.
    OuterLoop,
    InnermostLoop,
}

/// A function or a loop, as the table lists it. Its figures are looked up in a [`Run`](super::Run).
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    /// Without marker and `+`; in full where the table has it.
    pub name: Text,
    pub module: Text,
    /// Source ranges, one a line, where the table lists them.
    pub ranges: Text,
    /// The name of its page of details in the experiment folder, without `.html`. Empty if it has
    /// none. It comes from the input, so it is only ever looked up among the listed files.
    pub page: Text,
    /// 0 for a function.
    pub depth: u8,
    /// Its parent was inferred, and another parent is possible.
    pub guessed: bool,
    pub children: Children,
    /// It stands for several cold rows that the sender of a link folded together.
    pub remainder: bool,
    /// `None` for a function.
    pub site: Option<LoopSite>,
}

/// Whether the table lists everything under a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Children {
    #[default]
    Listed,
    /// It has children, all too cold to be listed.
    Cold,
    /// Some of its time is in rows that the table left out.
    Hidden,
}

/// Where a loop is: in the binary, and in the source code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopSite {
    /// Unique only within a module and one build.
    pub id: u32,
    pub file: Text,
    pub lines: Option<LineRange>,
    /// It has source ranges besides `lines`, mostly through inlining.
    pub several_ranges: bool,
}

impl Row {
    /// A row at depth 0, with what a loop's name says filled in.
    pub fn named(name: &str, module: &str, strings: &mut Strings) -> Self {
        Self::parsed(name, LoopName::parse(name), module, strings)
    }

    /// As [`Self::named`], for a name that is taken apart already.
    pub fn parsed(
        name: &str,
        parsed: Option<LoopName>,
        module: &str,
        strings: &mut Strings,
    ) -> Self {
        Self::of_parts(strings.intern(name), parsed, module, strings)
    }

    fn of_parts(name: Text, parsed: Option<LoopName>, module: &str, strings: &mut Strings) -> Self {
        let module = match &parsed {
            Some(parsed) if module.is_empty() => parsed.module,
            _ => module,
        };
        Self {
            name,
            module: strings.intern(module),
            site: parsed.map(|parsed| LoopSite {
                id: parsed.id,
                file: strings.intern(parsed.file),
                lines: parsed.lines,
                several_ranges: parsed.several_ranges,
            }),
            ..Self::default()
        }
    }

    /// As [`Self::named`], for a name that is interned already.
    pub fn with_name(name: Text, strings: &mut Strings) -> Self {
        let text = strings.get(name).to_owned();
        Self::of_parts(name, LoopName::parse(&text), "", strings)
    }

    pub fn is_function(&self) -> bool {
        self.depth == 0
    }
}
