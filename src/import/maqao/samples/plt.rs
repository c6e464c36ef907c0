//! The library function that each PLT entry of the executable jumps to.
//!
//! MAQAO's listings often name such a call only by its offset into the PLT. The experiment's copy of
//! the executable has the rest.

use std::collections::BTreeMap;

use elf::ElfBytes;
use elf::abi::{EM_AARCH64, EM_X86_64};
use elf::endian::AnyEndian;

const JUMP_THROUGH_SLOT: [u8; 2] = [0xff, 0x25];
const JUMP_BYTES: usize = 6;
const ARM_HEADER_BYTES: u64 = 32;
const ARM_ENTRY_BYTES: usize = 16;

type Elf<'a> = ElfBytes<'a, AnyEndian>;

/// By the address of the entry. `None` unless the bytes are an executable for x86-64 or AArch64.
pub fn entries(executable: &[u8]) -> Option<BTreeMap<u64, String>> {
    let elf = Elf::minimal_parse(executable).ok()?;
    match elf.ehdr.e_machine {
        EM_X86_64 => Some(x86_entries(&elf)),
        EM_AARCH64 => arm_entries(&elf),
        _ => None,
    }
}

/// The slots that the dynamic linker fills, each with the name of its symbol.
fn slots(elf: &Elf, section: &str) -> Option<Vec<(u64, String)>> {
    let (symbols, names) = elf.dynamic_symbol_table().ok()??;
    let header = elf.section_header_by_name(section).ok()??;
    let slots = elf.section_data_as_relas(&header).ok()?.map(|relocation| {
        let symbol = symbols.get(relocation.r_sym as usize).ok()?;
        Some((
            relocation.r_offset,
            names.get(symbol.st_name as usize).ok()?.to_owned(),
        ))
    });
    slots.collect()
}

/// An entry jumps through its slot, whose address is relative to the end of the jump.
fn x86_entries(elf: &Elf) -> BTreeMap<u64, String> {
    let sections = [".rela.plt", ".rela.dyn"].into_iter();
    let slots: BTreeMap<u64, String> = sections
        .filter_map(|name| slots(elf, name))
        .flatten()
        .collect();
    let mut entries = BTreeMap::new();
    for name in [".plt", ".plt.sec", ".plt.got"] {
        let Ok(Some(header)) = elf.section_header_by_name(name) else {
            continue;
        };
        let Ok((code, _)) = elf.section_data(&header) else {
            continue;
        };
        let entry_bytes = if header.sh_entsize == 8 { 8 } else { 16 };
        for (index, entry) in code.chunks(entry_bytes).enumerate() {
            let address = header.sh_addr.wrapping_add((index * entry_bytes) as u64);
            let name = x86_slot(entry, address).and_then(|slot| slots.get(&slot));
            entries.extend(
                name.filter(|name| !name.is_empty())
                    .map(|name| (address, name.clone())),
            );
        }
    }
    entries
}

fn x86_slot(entry: &[u8], address: u64) -> Option<u64> {
    let start = entry
        .windows(2)
        .position(|opcode| opcode == JUMP_THROUGH_SLOT)?;
    let distance = i32::from_le_bytes(entry.get(start + 2..start + JUMP_BYTES)?.try_into().ok()?);
    address
        .checked_add((start + JUMP_BYTES) as u64)?
        .checked_add_signed(distance.into())
}

/// The entries follow a header, in the order of their slots. Other sizes, as with branch
/// protection, give no names rather than wrong ones.
fn arm_entries(elf: &Elf) -> Option<BTreeMap<u64, String>> {
    let header = elf.section_header_by_name(".plt").ok()??;
    let mut slots = slots(elf, ".rela.plt")?;
    slots.sort();
    if header.sh_size != ARM_HEADER_BYTES + (slots.len() * ARM_ENTRY_BYTES) as u64 {
        return None;
    }
    let first = header.sh_addr.checked_add(ARM_HEADER_BYTES)?;
    let entries = (first..u64::MAX).step_by(ARM_ENTRY_BYTES).zip(slots);
    Some(
        entries
            .map(|(address, (_, name))| (address, name))
            .filter(|(_, name)| !name.is_empty())
            .collect(),
    )
}
