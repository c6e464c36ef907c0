//! Findings in words.

pub use crate::analysis::findings::{Finding, Findings, findings};
pub use crate::analysis::leads::{Lead, leads};
