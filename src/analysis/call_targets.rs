//! The function that a call instruction enters, where its listing gives only an address.

use std::collections::BTreeMap;

use super::sampled_code::callees_of;
use crate::report::details::{Instruction, RunDetails};
use crate::report::{Report, RowId};

const LONGEST_INSTRUCTION: u64 = 15;

/// For the calls in one function.
#[derive(Default)]
pub struct CallTargets<'a> {
    /// `None` for a function of a library, whose PLT is another.
    plt: Option<&'a BTreeMap<u64, String>>,
    /// By return address, from the call chains.
    seen: BTreeMap<u64, &'a str>,
}

impl<'a> CallTargets<'a> {
    pub fn new(run: Option<&'a RunDetails>, report: &Report, function: RowId) -> Self {
        let Some(run) = run else {
            return Self::default();
        };
        Self {
            plt: (report.module(function) == run.executable).then_some(&run.plt),
            seen: run
                .samples
                .as_ref()
                .map(|samples| callees_of(samples, function))
                .unwrap_or_default(),
        }
    }

    /// The symbol that a call or a jump to the PLT enters.
    pub fn through_plt(&self, instruction: &Instruction) -> Option<&'a str> {
        let (target, _) = instruction.parts().1.split_once(" <")?;
        Some(
            self.plt?
                .get(&u64::from_str_radix(target.trim_start_matches("0x"), 16).ok()?)?,
        )
    }

    /// The symbol that a call enters, by the PLT or as the listing writes it.
    pub fn named<'b>(&self, instruction: &'b Instruction) -> Option<&'b str>
    where
        'a: 'b,
    {
        let written = || {
            let name = instruction.parts().1.split_once('<')?.1.strip_suffix('>')?;
            (!name.contains('+') && !name.starts_with('.')).then(|| name.trim_end_matches("@plt"))
        };
        self.through_plt(instruction).or_else(written)
    }

    /// The function in which samples were seen under a call. `next` is the address that follows it.
    ///
    /// Call chains can skip a frame, so this may be a function that the callee calls in its turn.
    pub fn sampled_under(&self, instruction: &Instruction, next: Option<u64>) -> Option<&'a str> {
        let (mnemonic, operands) = instruction.parts();
        let is_call = mnemonic.starts_with("CALL") || ["BL", "BLR"].contains(&mnemonic);
        let is_named = operands.contains('<') && !operands.contains('+');
        let end = instruction.address.saturating_add(LONGEST_INSTRUCTION);
        let end = next
            .filter(|&next| next > instruction.address)
            .map_or(end, |next| next.min(end));
        let mut seen = self
            .seen
            .range(..=end)
            .rev()
            .take_while(|&(&address, _)| address > instruction.address);
        seen.next()
            .map(|(_, &name)| name)
            .filter(|_| is_call && !is_named)
    }
}
