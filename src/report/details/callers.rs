//! Who called a row.

use crate::symbol::file_name;

/// One way by which a row was reached. A loop's chains start at the caller of its function.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CallChain {
    /// A percentage of the row's samples. A row's chains can add up to well under 100.
    pub share: Option<f64>,
    /// The nearest caller first.
    pub frames: Vec<Frame>,
}

/// A calling function, and where it makes the call.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub name: String,
    /// Empty without debug information. It has its folders up to MAQAO 2.13.
    pub file: String,
    pub line: Option<u32>,
    /// Empty where MAQAO gives none.
    pub module: String,
}

impl Frame {
    /// `location` reads `main.c:84`. Without debug information it is empty, or `:0`.
    pub fn new(name: String, location: &str, module: String) -> Self {
        let (file, line) = location.rsplit_once(':').unwrap_or((location, ""));
        Self {
            name,
            file: file.to_owned(),
            line: line.parse().ok().filter(|&line| line > 0),
            module,
        }
    }

    /// The call site without folders, as `main.c:84`.
    pub fn location(&self) -> Option<String> {
        match (file_name(&self.file), self.line) {
            ("", _) => None,
            (name, Some(line)) => Some(format!("{name}:{line}")),
            (name, None) => Some(name.to_owned()),
        }
    }
}
