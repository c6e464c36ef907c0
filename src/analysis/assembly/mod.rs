//! What machine code does, told from its text: x86 in AT&T syntax, and Arm with NEON or SVE.

mod body;
mod operands;
mod operation;
mod patterns;
#[cfg(test)]
mod tests;

pub use body::{Body, CodeSpot, Step};
pub use operation::{Operation, Packing, Work};
