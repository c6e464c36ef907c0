//! The registers and the memory that an instruction uses.

use super::operation::{Operation, Packing, Work};

/// A register, whichever of its widths is named: `EAX` is `RAX`, and `XMM1` is `ZMM1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    General(u8),
    Vector(u8),
    StackPointer,
    ProgramCounter,
}

/// x86's `RBP`. Unoptimised code finds its variables below it.
const FRAME_POINTER: Register = Register::General(5);

/// A memory operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Access {
    pub base: Option<Register>,
    pub index: Option<Register>,
    /// What the index is multiplied by.
    pub scale: u64,
    /// A variable on the stack or a constant, which is always in the cache.
    pub is_local: bool,
}

/// What an addition adds to a register.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Increment {
    Constant(u64),
    Register(Register),
}

impl Operation {
    /// The operands, without the commas inside an address.
    fn split_operands(&self) -> Vec<&str> {
        let mut depth = 0;
        let parts = self.operands.split(|c| {
            match c {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth -= 1,
                _ => {}
            }
            c == ',' && depth == 0
        });
        parts.map(str::trim).collect()
    }

    fn register(&self, operand: &str) -> Option<Register> {
        if self.is_x86() {
            x86_register(operand.split('{').next()?)
        } else {
            arm_register(operand.trim_matches(['{', '}', ' ']))
        }
    }

    /// The register that gets the result.
    pub fn destination(&self) -> Option<Register> {
        let writes_none = ["CMP", "TEST", "PUSH", "FCMP", "CCMP", "TST", "CMN"];
        if matches!(self.work(), Work::Branch | Work::Call)
            || writes_none
                .iter()
                .any(|name| self.mnemonic.starts_with(name))
            || self.mnemonic.contains("COMIS")
            || !self.is_x86() && self.mnemonic.starts_with("ST")
        {
            return None;
        }
        let operands = self.split_operands();
        let operand = if self.is_x86() {
            operands.last()
        } else {
            operands.first()
        };
        self.register(operand?)
    }

    /// The registers whose values it uses, apart from those of an address.
    pub fn sources(&self) -> Vec<Register> {
        let mut operands = self.split_operands();
        let has_two_operands = self.is_x86() && !self.mnemonic.starts_with('V');
        let accumulates = ["VFM", "VFNM", "FMLA", "FMLS"];
        let reads_destination = accumulates
            .iter()
            .any(|name| self.mnemonic.starts_with(name))
            || has_two_operands
                && !self.mnemonic.starts_with("MOV")
                && !self.mnemonic.starts_with("LEA");
        if self.destination().is_some() && !reads_destination {
            operands.remove(if self.is_x86() { operands.len() - 1 } else { 0 });
        }
        operands
            .into_iter()
            .filter_map(|operand| self.register(operand))
            .collect()
    }

    /// The sources of an addition that are not multiplied first. Only those can be a running sum.
    pub fn addends(&self) -> Vec<Register> {
        let name = self.mnemonic.as_str();
        let sources = self.sources();
        match name {
            _ if name.contains("231") || name.starts_with("FML") => {
                Vec::from_iter(self.destination())
            }
            _ if name.contains("132") || name.contains("213") => Vec::new(),
            "FMADD" | "FMSUB" => Vec::from_iter(sources.last().copied()),
            _ => sources,
        }
    }

    /// The address in its operands, which `LEA` only computes.
    pub fn address(&self) -> Option<Access> {
        let [open, close] = if self.is_x86() {
            ['(', ')']
        } else {
            ['[', ']']
        };
        let operand = self
            .split_operands()
            .into_iter()
            .find(|operand| operand.contains(open))?;
        let (displacement, rest) = operand.split_once(open)?;
        let mut parts = rest.split(close).next()?.split(',').map(str::trim);
        let [base, index] = [parts.next(), parts.next()].map(|part| self.register(part?));
        let scale = match parts.next() {
            Some(shift) if !self.is_x86() => {
                number(shift.rsplit(' ').next()?).map_or(1, |bits| 1 << bits.min(4))
            }
            scale => scale.and_then(number).unwrap_or(1),
        };
        let is_local = index.is_none()
            && match base? {
                Register::StackPointer | Register::ProgramCounter => true,
                FRAME_POINTER => self.is_x86() && displacement.starts_with('-'),
                base => !self.is_x86() && base == Register::General(29),
            };
        Some(Access {
            base,
            index,
            scale,
            is_local,
        })
    }

    /// The memory that it reads or writes.
    pub fn access(&self) -> Option<Access> {
        let is_address_only = ["LEA", "NOP", "PREFETCH", "PRFM", "CS", "DATA16"];
        self.address().filter(|_| {
            !is_address_only
                .iter()
                .any(|name| self.mnemonic.starts_with(name))
        })
    }

    /// How many bytes an access moves, taking a scalar for a double.
    pub fn bytes(&self) -> u64 {
        match self.packing() {
            Some(Packing::Packed { bits }) => u64::from(bits / 8),
            Some(Packing::Scalable) => 64,
            _ => 8,
        }
    }

    /// The register that it advances, and by what.
    pub fn increment(&self) -> Option<(Register, Increment)> {
        let operands = self.split_operands();
        let (register, amount) = match operands[..] {
            [amount, register] if ["ADD", "ADDQ", "SUB", "SUBQ"].contains(&&*self.mnemonic) => {
                (register, amount)
            }
            [register, same, amount] if self.mnemonic == "ADD" && register == same => {
                (register, amount)
            }
            // Arm's post-increment: `LDR D0, [X1], #8`.
            [.., address, amount] if address.ends_with(']') => {
                (address.trim_matches(['[', ']']), amount)
            }
            _ => return None,
        };
        let increment = match self.register(amount) {
            Some(register) => Increment::Register(register),
            None => Increment::Constant(number(amount)?),
        };
        Some((self.register(register)?, increment))
    }

    pub fn branch_target(&self) -> Option<u64> {
        let target = *self
            .split_operands()
            .last()
            .filter(|_| self.work() == Work::Branch)?;
        u64::from_str_radix(target.trim_start_matches("0X"), 16).ok()
    }

    /// The constant among its operands, without its sign.
    pub fn constant(&self) -> Option<u64> {
        let mut operands = self.split_operands().into_iter();
        number(operands.find(|operand| operand.starts_with(['$', '#']))?)
    }
}

fn number(text: &str) -> Option<u64> {
    let digits = text.trim_start_matches(['$', '#', '-']);
    match digits.strip_prefix("0X") {
        Some(hexadecimal) => u64::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok(),
    }
}

fn x86_register(name: &str) -> Option<Register> {
    const NAMED: [&str; 8] = ["AX", "CX", "DX", "BX", "SP", "BP", "SI", "DI"];
    let name = name.strip_prefix('%')?;
    if let Some((_, number)) = name.split_once("MM") {
        return number.parse().ok().map(Register::Vector);
    }
    Some(match name.get(1..)? {
        "IP" => Register::ProgramCounter,
        "SP" => Register::StackPointer,
        rest => match NAMED.iter().position(|&named| named == rest) {
            Some(number) => Register::General(number as u8),
            None => Register::General(rest.trim_end_matches(['D', 'W', 'B']).parse().ok()?),
        },
    })
}

fn arm_register(name: &str) -> Option<Register> {
    if name == "SP" {
        return Some(Register::StackPointer);
    }
    let (bank, number) = name.split('.').next()?.split_at_checked(1)?;
    let number = number.parse().ok()?;
    match bank {
        "X" | "W" => Some(Register::General(number)),
        "B" | "H" | "S" | "D" | "Q" | "V" | "Z" => Some(Register::Vector(number)),
        _ => None,
    }
}
