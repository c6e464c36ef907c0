//! What one instruction does, and on how many elements.

/// How many elements of a vector register an instruction works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Scalar,
    /// With the width of its widest register.
    Packed {
        bits: u16,
    },
    /// SVE, whose width is the processor's.
    Scalable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Division,
    IntegerDivision,
    SquareRoot,
    Gather,
    Scatter,
    /// Between single and double precision.
    PrecisionChange,
    /// Between integers and floating-point numbers.
    Conversion,
    Call,
    Atomic,
    Branch,
    /// It moves elements within or between vectors.
    Shuffle,
    /// Of floating-point numbers, with or without a fused multiplication.
    Addition,
    /// Any other floating-point arithmetic.
    Arithmetic,
    Other,
}

/// Parts of the mnemonics that use vector registers. The first that fits counts.
const VECTOR_WORK: [(Work, &[&str]); 8] = [
    (Work::Division, &["DIV"]),
    // An estimate of the reciprocal is fast.
    (Work::Arithmetic, &["RSQRT", "RCP", "FRECP"]),
    (Work::SquareRoot, &["SQRT"]),
    (
        Work::PrecisionChange,
        &["CVTSS2SD", "CVTSD2SS", "CVTPS2PD", "CVTPD2PS"],
    ),
    (Work::Conversion, &["CVT"]),
    (
        Work::Shuffle,
        &[
            "SHUF", "UNPCK", "PERM", "INSERT", "EXTRACT", "BLEND", "ALIGN", "ZIP", "UZP", "TRN",
            "TBL", "LD2", "LD3", "LD4",
        ],
    ),
    (Work::Addition, &["ADD", "SUB", "FML"]),
    (Work::Arithmetic, &["MUL", "MIN", "MAX"]),
];

/// Their last operand is a bare address, which can look like a register: `B d10`.
const ARM_BRANCHES: [&str; 8] = ["B", "BL", "CBZ", "CBNZ", "TBZ", "TBNZ", "ADR", "ADRP"];
const X86_BRANCHES: [&str; 4] = ["J", "CALL", "LOOP", "XBEGIN"];

/// An instruction in capitals, without the symbol that it jumps to.
pub struct Operation {
    pub mnemonic: String,
    pub operands: String,
}

impl Operation {
    pub fn new(mnemonic: &str, operands: &str) -> Self {
        let operands = operands.split('<').next().unwrap_or_default();
        Self {
            mnemonic: mnemonic.to_ascii_uppercase(),
            operands: operands.to_ascii_uppercase(),
        }
    }

    /// `None` if the instruction uses no vector register, or only clears or copies one. Scalar code
    /// also does that with packed instructions.
    pub fn packing(&self) -> Option<Packing> {
        if self.is_x86() {
            self.x86_packing()
        } else if self.is_branch() {
            None
        } else {
            self.arm_packing()
        }
    }

    pub fn work(&self) -> Work {
        let is_vector_indexed = || {
            let address = self.operands.split_once('[');
            address.is_some_and(|(_, address)| words(address).any(is_sve_register))
        };
        match &*self.mnemonic {
            "BL" | "BLR" | "CALL" | "CALLQ" => Work::Call,
            _ if self.is_branch() => Work::Branch,
            "FCVT" | "FCVTL" | "FCVTL2" | "FCVTN" | "FCVTN2" => Work::PrecisionChange,
            name if ["LOCK", "CAS", "LDADD", "STXR", "STLXR"]
                .iter()
                .any(|start| name.starts_with(start)) =>
            {
                Work::Atomic
            }
            name if name.contains("GATHER") || name.starts_with("LD") && is_vector_indexed() => {
                Work::Gather
            }
            name if name.contains("SCATTER") || name.starts_with("ST") && is_vector_indexed() => {
                Work::Scatter
            }
            name if self.packing().is_none() && name.contains("DIV") => Work::IntegerDivision,
            name if self.packing().is_none() && name.contains("CVT") => Work::Conversion,
            _ if self.packing().is_none() => Work::Other,
            name => {
                let listed = VECTOR_WORK
                    .iter()
                    .find(|(_, parts)| parts.iter().any(|part| name.contains(part)));
                listed.map_or(Work::Other, |&(work, _)| work)
            }
        }
    }

    pub fn is_x86(&self) -> bool {
        self.operands.contains('%')
    }

    fn is_branch(&self) -> bool {
        let name = self.mnemonic.split('.').next().unwrap_or_default();
        ARM_BRANCHES.contains(&name) || X86_BRANCHES.iter().any(|start| name.starts_with(start))
    }

    fn x86_packing(&self) -> Option<Packing> {
        let registers = [("%ZMM", 512), ("%YMM", 256), ("%XMM", 128), ("%MM", 64)];
        let widest = registers
            .into_iter()
            .find(|(register, _)| self.operands.contains(register));
        let name = self.mnemonic.strip_prefix('V').unwrap_or(&self.mnemonic);
        let Some((_, bits)) = widest else {
            let is_x87 = self.mnemonic.starts_with('F');
            return is_x87.then_some(Packing::Scalar);
        };
        let mut operands = self.operands.split(',').map(str::trim);
        let clears = name.contains("XOR") && operands.next() == operands.next();
        let moves_all = ["MOVAP", "MOVUP", "MOVDQ"].map(|start| name.starts_with(start));
        let copies = bits == 128 && moves_all.contains(&true) && !self.operands.contains('(');
        if clears || copies {
            None
        } else if is_x86_scalar(name) {
            Some(Packing::Scalar)
        } else {
            Some(Packing::Packed { bits })
        }
    }

    fn arm_packing(&self) -> Option<Packing> {
        let mut packing = None;
        for word in words(&self.operands) {
            match arm_register(word) {
                Some(Packing::Scalar) => packing = packing.or(Some(Packing::Scalar)),
                Some(packed) if packing.is_none_or(|so_far| so_far == Packing::Scalar) => {
                    packing = Some(packed);
                }
                _ => {}
            }
        }
        let is_of_zero = matches!(words(&self.operands).last(), Some("0" | "0X0"));
        let clears = ["MOVI", "DUP"].contains(&&*self.mnemonic) && is_of_zero;
        // MAQAO writes `MOV V0.16B, V2.16B` as the instruction that it stands for: an OR of V2 with itself.
        let copies = match (
            &*self.mnemonic,
            &words(&self.operands).collect::<Vec<_>>()[..],
        ) {
            ("MOV", registers) => registers.iter().all(|word| word.ends_with(".16B")),
            ("ORR", [_, first, second]) => first == second,
            _ => false,
        };
        packing.filter(|_| !clears && !copies)
    }
}

/// `name` is without the `V` of AVX.
fn is_x86_scalar(name: &str) -> bool {
    const ONE_ELEMENT: [&str; 7] = [
        "MOVD",
        "MOVQ",
        "MOVW",
        "MOVLPD",
        "MOVHPD",
        "EXTRACTPS",
        "INSERTPS",
    ];
    const SCALAR_TYPES: [&str; 3] = ["SS", "SD", "SH"];
    if name.starts_with("PEXTR") || name.starts_with("PINSR") || ONE_ELEMENT.contains(&name) {
        return true;
    }
    // `PMINSD` and `BROADCASTSD` end as scalar instructions do.
    if name.starts_with('P') || name.starts_with("BROADCAST") {
        return false;
    }
    // A conversion names two types, and may add the integer's size: `CVTSI2SDL`, `CVTTSD2SI`.
    match name.split_once('2').filter(|_| name.starts_with("CVT")) {
        Some((_, to)) => to.starts_with('S') || to.starts_with("USI"),
        None => SCALAR_TYPES.iter().any(|suffix| name.ends_with(suffix)),
    }
}

fn words(operands: &str) -> impl Iterator<Item = &str> {
    let words = operands.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    words.filter(|word| !word.is_empty())
}

fn is_sve_register(word: &str) -> bool {
    arm_register(word) == Some(Packing::Scalable)
}

/// `D0`, `Q0`, `V0.2D`, the element `V0.D` or `Z0.D`. `None` for any other word.
fn arm_register(word: &str) -> Option<Packing> {
    let (register, arrangement) = word.split_once('.').unwrap_or((word, ""));
    let (bank, number) = register.split_at_checked(1)?;
    number.parse::<u8>().ok().filter(|&number| number < 32)?;
    Some(match (bank, arrangement) {
        ("Z", _) => Packing::Scalable,
        ("Q", _) | ("V", "16B" | "8H" | "4S" | "2D") => Packing::Packed { bits: 128 },
        ("V", "8B" | "4H" | "2S") => Packing::Packed { bits: 64 },
        ("V" | "B" | "H" | "S" | "D", _) => Packing::Scalar,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operation(text: &str) -> Operation {
        let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
        Operation::new(mnemonic, operands)
    }

    fn assert_packing(expected: Option<Packing>, texts: &[&str]) {
        for text in texts {
            assert_eq!(operation(text).packing(), expected, "{text}");
        }
    }

    #[test]
    fn scalar_instructions() {
        let x86 = [
            "MOVSD -0x8(%RAX),%XMM0",
            "VFMADD231SD %XMM1,%XMM2,%XMM3",
            "VCOMISS %XMM1,%XMM0",
            "CVTSI2SSL (%RAX),%XMM0",
            "VCVTTSD2SI %XMM0,%EAX",
            "VCVTSD2USI %XMM0,%RAX",
            "VMOVQ %RAX,%XMM0",
            "VPEXTRD $0x1,%XMM0,%EAX",
            "FMUL %ST(1),%ST",
        ];
        assert_packing(Some(Packing::Scalar), &x86);
        let arm = [
            "FMADD D0, D1, D2, D0",
            "LDR S3, [X1, #8]",
            "FMUL D0, D1, V2.D[1]",
        ];
        assert_packing(Some(Packing::Scalar), &arm);
    }

    #[test]
    fn packed_instructions_have_their_widest_register() {
        let packed = |bits| Some(Packing::Packed { bits });
        let narrow = [
            "ADDPS %XMM1,%XMM0",
            "PMINSD %XMM1,%XMM0",
            "MOVUPD (%RAX),%XMM0",
            "CVTDQ2PS %XMM0,%XMM0",
            "XORPS %XMM1,%XMM0",
            "FMLA V0.2D, V1.2D, V2.D[0]",
            "fadd v0.4s, v1.4s, v2.4s",
            "LDP Q0, Q1, [X2]",
            "FADDP D0, V1.2D",
        ];
        assert_packing(packed(128), &narrow);
        let wide = [
            "VCVTPS2PD %XMM0,%YMM1",
            "VBROADCASTSD %XMM0,%YMM0",
            "VPABSD %YMM0,%YMM1",
        ];
        assert_packing(packed(256), &wide);
        assert_packing(packed(512), &["VADDPD (%RAX){1to8},%ZMM1,%ZMM0{%K1}"]);
        assert_packing(packed(64), &["FADD V0.2S, V1.2S, V2.2S"]);
        let sve = ["LD1D {Z0.D}, P0/Z, [X1, X2,LSL #3]", "FADDV D0, P0, Z1.D"];
        assert_packing(Some(Packing::Scalable), &sve);
    }

    #[test]
    fn integer_work_branches_clearing_and_copying_are_neither() {
        let texts = [
            "ADD %R8,%RAX",
            "MOVSD",
            "JNE d10 <f+0x10>",
            "CALL b20 <add_v0.2d>",
            "B.NE d10",
            "CBZ X0, b20",
            "ADD X0, X1, #16",
            "PXOR %XMM0,%XMM0",
            "VXORPD %XMM1,%XMM1,%XMM0",
            "MOVAPS %XMM1,%XMM0",
            "MOVI V0.2D, #0",
            "MOV V0.16B, V1.16B",
            "ORR V0.16B, V2.16B, V2.16B",
            "DUP Z6.S, #0",
            "(bad)",
        ];
        assert_packing(None, &texts);
    }

    #[test]
    fn work_is_told_on_both_architectures() {
        for (text, work) in [
            ("DIVSD (%RSI),%XMM0", Work::Division),
            ("IDIV %ECX", Work::IntegerDivision),
            ("SDIV W0, W1, W2", Work::IntegerDivision),
            ("FSQRT D0, D1", Work::SquareRoot),
            ("RSQRTPS %XMM0,%XMM1", Work::Arithmetic),
            ("VCVTPS2PD %XMM0,%YMM1", Work::PrecisionChange),
            ("FCVT D0, S1", Work::PrecisionChange),
            ("FCVTZS X0, D1", Work::Conversion),
            ("BL 400 <exp>", Work::Call),
            ("B.NE 400", Work::Branch),
            ("FMADD D0, D1, D2, D0", Work::Addition),
            ("ADD $0x8,%RAX", Work::Other),
            ("LD1D {Z0.D}, P0/Z, [X1, Z2.D,LSL #3]", Work::Gather),
            ("LD1D {Z0.D}, P0/Z, [X1, X2,LSL #3]", Work::Other),
            ("VSCATTERQPD %ZMM0,(%RAX,%ZMM1,8){%K1}", Work::Scatter),
        ] {
            assert_eq!(operation(text).work(), work, "{text}");
        }
    }
}
