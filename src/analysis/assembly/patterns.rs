//! Shapes that compilers leave in a loop's code, and that tell one cause from another.

use super::body::{Body, Step};
use super::operands::{Access, Increment, Register};
use super::operation::{Packing, Work};

const CACHE_LINE_BYTES: u64 = 64;

impl Body {
    /// A call of `sqrt` beside the square-root instruction. It is there only to set `errno`.
    pub fn errno_call(&self) -> Option<&Step> {
        let (roots, calls) = (self.doing(&[Work::SquareRoot]), self.doing(&[Work::Call]));
        let is_errno_call = |call: &&Step| match &call.callee {
            Some(name) => ["sqrt", "sqrtf"].contains(&name.as_str()),
            // Without its name, it must be one of as many calls as there are roots, none of which ran.
            None => {
                self.is_sampled
                    && calls.len() == roots.len()
                    && !calls.iter().any(|call| call.has_run)
            }
        };
        calls
            .iter()
            .copied()
            .find(is_errno_call)
            .filter(|_| !roots.is_empty())
    }

    /// Unoptimised code keeps every variable on the stack, the loop's counter too.
    pub fn is_unoptimised(&self) -> bool {
        let is_local = |step: &&Step| {
            step.operation
                .access()
                .is_some_and(|access| access.is_local)
        };
        let is_counter = |step: &&Step| {
            step.work == Work::Other
                && step.operation.constant() == Some(1)
                && step.operation.mnemonic.starts_with("ADD")
        };
        let has_counter_on_stack = self
            .steps
            .iter()
            .filter(is_local)
            .any(|step| is_counter(&step))
            || self.steps.windows(3).any(|three| {
                is_local(&&three[0]) && is_counter(&&three[1]) && is_local(&&three[2])
            });
        has_counter_on_stack
            && !self.is_vectorised()
            && self.steps.iter().filter(is_local).count() * 3 >= self.steps.len()
    }

    /// The scalar additions that each need their own result of the iteration before.
    pub fn sums(&self) -> Vec<&Step> {
        let is_sum = |step: &&Step| {
            let operation = &step.operation;
            let Some(total) = operation.destination() else {
                return false;
            };
            let uses_total = |other: &&Step| {
                other.operation.destination() == Some(total)
                    || other.operation.sources().contains(&total)
            };
            step.work == Work::Addition
                && operation.packing() == Some(Packing::Scalar)
                && operation.addends().contains(&total)
                // An unrolled loop adds to it several times.
                && self.steps.iter().filter(uses_total).all(|other| other.work == Work::Addition && other.operation.destination() == Some(total) && other.operation.addends().contains(&total))
        };
        self.steps.iter().filter(is_sum).collect()
    }

    /// Whether an iteration uses a floating-point result of the one before, which no flag undoes.
    pub fn has_recurrence(&self) -> bool {
        let is_vector = |register: &Register| matches!(register, Register::Vector(_));
        let mut written = Vec::new();
        self.steps.iter().any(|step| {
            let is_carried =
                |source: &Register| !written.contains(source) && self.writes_to(*source) > 0;
            // Clearing a register names it as a source too.
            let reads_carried = step.operation.packing().is_some()
                && step
                    .operation
                    .sources()
                    .iter()
                    .filter(|source| is_vector(source))
                    .any(is_carried);
            written.extend(step.operation.destination());
            reads_carried
        })
    }

    /// The accesses that use a small part of each cache line, with their step in bytes if that is
    /// a constant. `parent` is the code around the loop.
    pub fn strided_accesses(&self, parent: Option<&Body>) -> Vec<(&Step, Option<u64>)> {
        let accesses = self.accesses();
        let mut strided = Vec::new();
        for (pointer, increment) in self
            .steps
            .iter()
            .filter_map(|step| step.operation.increment())
        {
            let factor = |access: Access| match pointer {
                _ if access.base == Some(pointer) => Some(1),
                _ => (access.index == Some(pointer)).then_some(access.scale),
            };
            let through: Vec<(&Step, u64)> = accesses
                .iter()
                .filter_map(|&step| Some((step, factor(step.operation.access()?)?)))
                .collect();
            let bytes_used: u64 = through.iter().map(|(step, _)| step.operation.bytes()).sum();
            for &(step, factor) in &through {
                match increment {
                    Increment::Constant(bytes) => {
                        let bytes = bytes.saturating_mul(factor);
                        if bytes > CACHE_LINE_BYTES
                            && bytes > 4 * bytes_used
                            && self.writes_to(pointer) == 1
                        {
                            strided.push((step, Some(bytes)));
                        }
                    }
                    // A step that is not known before the run may be one element, unless the outer loop takes that one.
                    Increment::Register(amount) => {
                        if self.writes_to(amount) == 0
                            && parent.is_some_and(|parent| {
                                step.operation.access().is_some_and(|access| {
                                    parent.moves_by_one_element(access, pointer)
                                })
                            })
                        {
                            strided.push((step, None));
                        }
                    }
                }
            }
        }
        strided
    }

    fn writes_to(&self, register: Register) -> usize {
        let writes = |step: &&Step| {
            step.operation.destination() == Some(register)
                || step
                    .operation
                    .increment()
                    .is_some_and(|(advanced, _)| advanced == register)
        };
        self.steps.iter().filter(writes).count()
    }

    /// Whether each of its iterations starts an inner loop's access one element further. `pointer`
    /// is the register that the inner loop advances.
    fn moves_by_one_element(&self, access: Access, pointer: Register) -> bool {
        let advances_by = |register: Register, sizes: &[u64]| {
            let mut increments = self
                .steps
                .iter()
                .filter_map(|step| step.operation.increment());
            increments.any(|(advanced, by)| {
                advanced == register
                    && matches!(by, Increment::Constant(bytes) if sizes.contains(&bytes))
            })
        };
        let mut starts = self
            .steps
            .iter()
            .map(|step| &step.operation)
            .filter(|start| start.destination() == Some(pointer));
        let mut others = [access.base, access.index]
            .into_iter()
            .flatten()
            .filter(|&other| other != pointer);
        others.any(|other| advances_by(other, &[4, 8, 16]))
            || starts.any(|start| {
                let address = start.address().filter(|_| start.access().is_none());
                let index =
                    address.and_then(|address| address.index.filter(|_| address.scale >= 4));
                let mut origins = start.sources().into_iter().chain(
                    address
                        .into_iter()
                        .flat_map(|address| [address.base, address.index])
                        .flatten(),
                );
                origins.any(|origin| origin != pointer && advances_by(origin, &[4, 8, 16]))
                    || index.is_some_and(|index| advances_by(index, &[1]))
            })
    }

    /// The instructions by which a compiler tests whether arrays overlap, before a vectorised loop.
    pub fn overlap_tests(&self) -> Vec<&Step> {
        let mnemonic = |step: &Step, starts: &[&str]| {
            starts
                .iter()
                .any(|start| step.operation.mnemonic.starts_with(start))
        };
        let is_unsigned = |step: &Step| {
            ["LO", "LS", "HI", "HS", "CC", "CS"]
                .iter()
                .any(|condition| step.operation.operands.ends_with(condition))
        };
        // Two ranges: each one's start against the other's end.
        let of_ranges: Vec<&Step> = self
            .steps
            .iter()
            .filter(|step| {
                mnemonic(step, &["SETA", "SETB", "SETNB", "SETNA", "CCMP"])
                    || mnemonic(step, &["CSET"]) && is_unsigned(step)
            })
            .collect();
        if of_ranges.len() >= 2 {
            return of_ranges;
        }
        // The same with a branch after each comparison, whose address has just been computed.
        let of_ends = self.steps.windows(3).filter(|three| {
            mnemonic(&three[0], &["LEA", "ADD"])
                && mnemonic(&three[1], &["CMP"])
                && three[1].operation.sources().len() == 2
                && three[0]
                    .operation
                    .destination()
                    .is_some_and(|end| three[1].operation.sources().contains(&end))
                && mnemonic(&three[2], &["JAE", "JNB", "JBE", "B.HS", "B.LS"])
        });
        let of_ends: Vec<&Step> = of_ends.map(|three| &three[1]).collect();
        if of_ends.len() >= 2 {
            return of_ends;
        }
        // The distance between two pointers against the bytes of a vector.
        let of_distances = self.steps.windows(2).filter(|pair| {
            let (difference, test) = (&pair[0].operation, &pair[1].operation);
            let subtracts_pointers = difference.mnemonic.starts_with("SUB")
                && difference.constant().is_none()
                && !difference.operands.contains("%E");
            subtracts_pointers
                && mnemonic(&pair[1], &["CMP"])
                && test
                    .constant()
                    .is_some_and(|bytes| (8..=512).contains(&bytes))
                && difference
                    .destination()
                    .is_some_and(|distance| test.sources().contains(&distance))
        });
        of_distances.map(|pair| &pair[1]).collect()
    }
}
