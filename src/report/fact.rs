//! What a report says of whole runs, under the tool's own labels.

use super::parse_number;

/// One labelled value, such as a run's machine or its total time.
///
/// The label is for display only. Code asks [`Self::kind`], or the run's [`RunInfo`](super::RunInfo).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fact {
    /// `None` where it holds for every run.
    pub run: Option<usize>,
    pub label: String,
    pub value: String,
    /// Not stored: the tool's reader works it out again, so that old links get later corrections.
    pub kind: FactKind,
}

/// What sort of value a fact has.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum FactKind {
    /// A measurement or a count.
    Figure,
    /// Text that no user chose: a version, a date, a processor model, a standard setting.
    Property,
    /// The path of the executable.
    Program,
    /// The executable and its arguments.
    Command,
    /// The command that starts the ranks, such as `mpirun -n 4`.
    Launcher,
    /// `module: compiler and options`.
    CompilerOptions,
    /// A host name.
    Host,
    Folder,
    /// Free text under one of the tool's labels, such as a comment or a batch command.
    Text,
    /// Several facts in one value. See [`Fact::list`].
    List(Vec<Fact>),
    /// Not even the label is known to be the tool's: it may name an environment variable.
    #[default]
    Unknown,
}

impl Fact {
    /// Between the items of a [`FactKind::List`].
    pub const LIST_SEPARATOR: &str = " · ";

    pub fn new(run: Option<usize>, label: &str, value: &str) -> Self {
        Self {
            run,
            label: label.to_owned(),
            value: value.to_owned(),
            kind: FactKind::Unknown,
        }
    }

    /// The value of a fact that has these items: `label: value · label: value`.
    pub fn list(items: &[Self]) -> String {
        let items = items
            .iter()
            .map(|item| format!("{}: {}", item.label, item.value));
        items.collect::<Vec<_>>().join(Self::LIST_SEPARATOR)
    }

    pub fn is_of(&self, run: usize) -> bool {
        self.run.is_none_or(|own| own == run)
    }

    /// The value, if it is a number.
    pub fn number(&self) -> Option<f64> {
        parse_number(&self.value)
    }

    /// How many decimals that number was written with.
    pub fn decimals(&self) -> Option<usize> {
        self.number()?;
        let (_, fraction) = self.value.split_once('.').unwrap_or_default();
        Some(fraction.len())
    }
}
