//! Which profiler wrote a report, and what it measured.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Maqao,
}

/// What the weight of a row counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WeightUnit {
    #[default]
    Seconds,
}

impl Tool {
    /// As its makers write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Maqao => "MAQAO",
        }
    }
}

impl WeightUnit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Seconds => "s",
        }
    }
}
