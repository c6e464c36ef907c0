//! Giving a compiler's remarks to the reports that they fit.

use std::sync::Arc;

use super::{Document, OpenReport};
use crate::analysis::remarks::{MatchConfidence, Misfit, fit};
use crate::report::remarks::LoopRemark;

impl OpenReport {
    /// Takes remarks that the user gave. They replace earlier ones on the same source files.
    pub fn add_remarks(&mut self, remarks: &[LoopRemark]) -> Result<(), Misfit> {
        fit(&self.report, &self.details, remarks)?;
        let is_replaced = |old: &&LoopRemark| {
            remarks
                .iter()
                .any(|new| new.verdict.file == old.verdict.file)
        };
        let kept = self
            .details
            .remarks()
            .iter()
            .filter(|old| !is_replaced(old));
        let all = kept.chain(remarks).cloned().collect();
        Arc::make_mut(&mut self.details).set_remarks(all);
        Ok(())
    }

    /// Takes remarks that lay in a folder, if the lines of its loops prove that they are its own.
    /// A report without loops can prove nothing, and so must be the only one in its folder.
    pub fn add_found_remarks(&mut self, remarks: &[LoopRemark], is_alone: bool) -> bool {
        let is_own = match fit(&self.report, &self.details, remarks) {
            Ok(MatchConfidence::Certain) => true,
            Ok(MatchConfidence::Probable) => is_alone,
            _ => false,
        };
        is_own && self.add_remarks(remarks).is_ok()
    }
}

impl Document {
    /// Gives remarks to every report that they fit. The error is the first report's, if they fit none.
    pub fn add_remarks(&mut self, remarks: &[LoopRemark]) -> Result<(), Misfit> {
        let results = self
            .reports
            .iter_mut()
            .map(|open| open.add_remarks(remarks));
        results
            .reduce(|first, other| other.or(first))
            .unwrap_or(Err(Misfit::OtherProgram))
    }
}
