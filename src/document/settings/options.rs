//! The closed sets of choices that a view offers.

use crate::analysis::calls::Direction;
use crate::analysis::groups::Grouping;
use crate::analysis::study::{Factor, RunOrder};

/// A closed set of choices, each with a key that identifies it and the title that is shown.
pub trait Options: Copy + PartialEq + 'static {
    const ALL: &[(Self, &str, &str)];

    fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().map(|(option, ..)| *option)
    }

    fn position(self) -> usize {
        Self::all().position(|option| option == self).unwrap_or(0)
    }

    fn key(self) -> &'static str {
        Self::ALL[self.position()].1
    }

    fn title(self) -> &'static str {
        Self::ALL[self.position()].2
    }

    fn from_key(key: &str) -> Option<Self> {
        Self::all().find(|option| option.key() == key)
    }
}

/// Declares an enum and its [`Options`].
macro_rules! options {
    ($(#[$doc:meta])* $name:ident { $($variant:ident: $key:literal, $title:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $($variant,)*
        }

        impl Options for $name {
            const ALL: &[(Self, &str, &str)] = &[$((Self::$variant, $key, $title),)*];
        }
    };
}

options! {
    /// The views, in the order of their tabs.
    Mode {
        Runs: "runs", "Runs";
        Compare: "compare", "Compare";
        Scaling: "scaling", "Scaling";
        Tree: "tree", "Tree";
        Loops: "loops", "Loops";
        Groups: "groups", "Groups";
        Calls: "calls", "Calls";
        Code: "code", "Code";
        Charts: "charts", "Charts";
    }
}

options! {
    /// The tabs of the Code view's side panel.
    CodeTab {
        Why: "why-tab", "Why";
        Threads: "threads-tab", "Threads";
        Callers: "callers-tab", "Callers";
        Advice: "advice-tab", "MAQAO's advice";
    }
}

options! {
    ChartKind {
        Bars: "bars", "Bar chart";
        Icicle: "icicle", "Icicle";
        Balance: "balance", "Thread balance";
        Flops: "flops", "GFLOPS against time";
        Threads: "threads", "Time by thread";
    }
}

options! {
    CallsLayout {
        TopDown: "top_down", "Top-down";
        BottomUp: "bottom_up", "Bottom-up";
        Flame: "flame", "Flame graph";
    }
}

impl CallsLayout {
    pub fn direction(self) -> Direction {
        match self {
            Self::TopDown | Self::Flame => Direction::TopDown,
            Self::BottomUp => Direction::BottomUp,
        }
    }
}

options! {
    /// What a bar chart has one bar for.
    ChartRows {
        Functions: "functions", "Functions";
        Loops: "loops", "Loops";
        Groups: "groups", "Groups";
    }
}

impl Mode {
    pub fn needs_two_runs(self) -> bool {
        matches!(self, Self::Runs | Self::Compare | Self::Scaling)
    }

    pub fn has_table(self) -> bool {
        !matches!(self, Self::Code | Self::Charts)
    }

    /// The view whose table is exported from this one. A view without a table exports the tree.
    pub fn of_table(self) -> Self {
        if self.has_table() { self } else { Self::Tree }
    }
}

impl Options for Grouping {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Function, "function", "Function"),
        (Self::File, "file", "Source file"),
        (Self::Module, "module", "Module"),
        (Self::Category, "category", "Category"),
        (Self::Line, "line", "Source line"),
    ];
}

impl Options for Factor {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Version, "version", "version"),
        (Self::Variant, "variant", "variant"),
        (Self::Compiler, "compiler", "compiler"),
        (Self::Flags, "flags", "flag set"),
        (Self::Counts, "threads", "thread count"),
        (Self::Machine, "machine", "machine"),
    ];
}

impl Options for RunOrder {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Number, "number", "by number"),
        (Self::Date, "date", "by date"),
        (Self::Name, "name", "by name"),
        (Self::Opened, "opened", "as opened"),
    ];
}
