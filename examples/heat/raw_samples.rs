//! The raw files of a profile, in the layout of MAQAO 2.21: samples, symbols and listings.

use std::collections::BTreeMap;

use crate::binary::Encoder;
use crate::listing::{Instruction, Place};
use crate::profile::{Profile, Row};

const SAMPLES_PER_SECOND: f64 = 200.0;
/// Module numbers count from 1, in this order.
const MODULES: [&str; 4] = ["heat", "libgomp.so.1", "libm.so.6", "libc.so.6"];
/// The functions without a listing, by module. Each gets a page of addresses, in this order.
const UNLISTED: [(&str, &str); 9] = [
    ("heat", "main"),
    ("heat", "diffuse"),
    ("heat", "add_torch"),
    ("heat", "residual"),
    ("libgomp.so.1", "gomp_barrier_wait_end"),
    ("libgomp.so.1", "GOMP_parallel"),
    ("libgomp.so.1", "gomp_thread_start"),
    ("libm.so.6", "exp"),
    ("libc.so.6", "printf"),
];
const PAGE: u64 = 0x1000;
const PROCESS: u32 = 100;

/// Each file's path in the experiment, and its bytes.
pub fn files(profile: &Profile) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for run in 0..profile.runs.len() {
        let raw = format!("tools/lprof_npsu_run_{run}");
        files.push((
            format!("{raw}/executable.lprof"),
            symbols(profile, MODULES[0]),
        ));
        for library in &MODULES[1..] {
            files.push((
                format!("{raw}/node/libs/{library}.lprof"),
                symbols(profile, library),
            ));
        }
        files.push((
            format!("{raw}/node/{PROCESS}/collect_data.lprof"),
            samples(profile, run),
        ));
        files.push((
            format!("{raw}/node/{PROCESS}/calls_src_info.lprof"),
            call_sites(profile),
        ));
        let table = format!("shared/lprof_npsu_run_{run}/lprof_categorization.csv");
        files.push((table, categorization(profile, run).into_bytes()));
    }
    for function in listed_functions(profile) {
        files.push((
            format!("static_data/asm/fct_{}.csv", function.key()),
            listing(function).into_bytes(),
        ));
    }
    files
}

fn listed_functions(profile: &Profile) -> impl Iterator<Item = &Row> {
    profile
        .rows
        .iter()
        .filter(|row| row.depth == 0 && !row.code.is_empty())
}

fn listing(function: &Row) -> String {
    let mut text = "address;source_location;insn;indent\n".to_owned();
    for Instruction {
        address,
        text: code,
        place: (file, line),
        ..
    } in &function.code
    {
        text += &format!("{address:#x};{file}:{line};{code};\n");
    }
    text
}

fn categorization(profile: &Profile, run: usize) -> String {
    let mut text = "Node;Process;Thread;Time (s);Binary (%);OMP (%);Math (%);IO (%);\n".to_owned();
    for thread in 0..profile.runs[run] {
        let seconds = profile.seconds(run);
        text += &format!("node;{PROCESS};{};{seconds:.2};", PROCESS + thread as u32);
        for category in ["Exe", "OMP", "Math", "IO"] {
            let rows = profile.rows.iter().filter(|row| row.category == category);
            let own: f64 = rows.map(|row| row.own[run][thread]).sum();
            text += &format!("{:.2};", 100.0 * own / seconds);
        }
        text.push('\n');
    }
    text
}

/// A function without a listing: its module's number, and its first offset.
fn unlisted(function: &str) -> (u64, u64) {
    let position = UNLISTED
        .iter()
        .position(|&(_, name)| name == function)
        .expect("it is one of UNLISTED");
    let module = MODULES
        .iter()
        .position(|&name| name == UNLISTED[position].0)
        .expect("it is one of MODULES");
    (module as u64 + 1, PAGE * (position as u64 + 2))
}

/// The module's number and the offset to which a call on this line returns.
fn return_address(profile: &Profile, function: &str, line: Option<Place>) -> (u64, u64) {
    let Some(listed) = listed_functions(profile).find(|row| row.function == function) else {
        let (module, start) = unlisted(function);
        return (
            module,
            start + 4 * line.map_or(1, |(_, number)| number as u64),
        );
    };
    let is_the_call = |instruction: &&Instruction| {
        instruction.text.starts_with("CALL") && Some(instruction.place) == line
    };
    (
        1,
        listed
            .code
            .iter()
            .find(is_the_call)
            .expect("the line has a call")
            .address as u64
            + 4,
    )
}

fn symbols(profile: &Profile, module: &str) -> Vec<u8> {
    let mut file = Encoder::default();
    file.bytes(b"<LPROF>\x0014.0").text32(module).u32(0);
    let listed: Vec<&Row> = listed_functions(profile)
        .filter(|row| row.module == module)
        .collect();
    let others: Vec<&str> = UNLISTED
        .iter()
        .filter(|(own, _)| *own == module)
        .map(|(_, name)| *name)
        .collect();
    file.count(listed.len() + others.len());
    for function in listed {
        file.u32(function.id)
            .count(0)
            .text32(function.function)
            .u32(0)
            .text32("");
        ranges(&mut file, function.code.iter());
        let loops: Vec<&Row> = profile
            .rows
            .iter()
            .filter(|row| row.function == function.function && row.depth > 0)
            .collect();
        file.count(loops.len());
        for inner in loops {
            let parent = inner
                .depth
                .checked_sub(2)
                .map_or(u32::MAX, |outer| inner.code[0].loops[outer]);
            file.u32(inner.id).count(0).count(0);
            ranges(&mut file, own_code(inner));
            file.u32(parent).count(0);
        }
        file.count(0);
    }
    // The id of a library's function in the table is 0, and the program's listed ones start at 1.
    let first_id = if module == MODULES[0] { 10 } else { 0 };
    for (id, name) in (first_id..).zip(others) {
        let (_, start) = unlisted(name);
        file.u32(id).count(0).text32(name).u32(0).text32("");
        file.count(1)
            .u64(start)
            .u64(start + PAGE - 1)
            .count(0)
            .count(0);
    }
    file.finish()
}

/// One range for each instruction.
fn ranges<'a>(file: &mut Encoder, code: impl Iterator<Item = &'a Instruction> + Clone) {
    file.count(code.clone().count());
    for instruction in code {
        file.u64(instruction.address as u64)
            .u64(instruction.address as u64 + 3);
    }
}

fn own_code(row: &Row) -> impl Iterator<Item = &Instruction> + Clone {
    row.code
        .iter()
        .filter(|instruction| instruction.loops.len() == row.depth)
}

fn call_sites(profile: &Profile) -> Vec<u8> {
    let chains = profile.rows.iter().flat_map(|row| &row.callers);
    let calls = chains
        .flat_map(|(_, callers)| callers)
        .filter_map(|&(function, line)| {
            let (_, offset) = return_address(profile, function, line);
            Some((offset, line?))
        });
    let sites: BTreeMap<u64, Place> = calls.collect();
    let mut file = Encoder::default();
    file.count(1).count(sites.len());
    for (offset, (name, line)) in sites {
        file.u64(offset).text64(name).u32(line as u32);
    }
    file.finish()
}

fn samples(profile: &Profile, run: usize) -> Vec<u8> {
    let mut file = Encoder::default();
    file.zeros(12)
        .count(1)
        .u32(0)
        .u32(1)
        .u32(1)
        .text64("cpu-clock")
        .u64(5_000_000);
    file.zeros(28).text64("smp_1.tmp").count(MODULES.len());
    for (number, module) in (1..).zip(MODULES) {
        file.text64(module).u64(number).zeros(12);
    }
    file.u32(0)
        .zeros(64)
        .count(0)
        .zeros(16)
        .count(profile.runs[run]);
    for thread in 0..profile.runs[run] {
        let hits = profile.rows.iter().flat_map(|row| {
            let total = (row.own[run][thread] * SAMPLES_PER_SECOND).round() as u32;
            spread(row, total)
                .into_iter()
                .map(move |(place, hits)| (row, place, hits))
        });
        let hits: Vec<_> = hits.filter(|&(_, _, hits)| hits > 0).collect();
        file.u32(PROCESS + thread as u32).count(hits.len());
        for (row, (module, offset), hits) in hits {
            let callers = chain_of(profile, row, thread);
            file.u64(module << 48 | offset)
                .u32(hits)
                .u64(1)
                .u32(hits)
                .count(callers.len());
            for (function, line) in callers {
                let (module, offset) = return_address(profile, function, line);
                file.u64(module << 48 | offset);
            }
        }
        file.u32(0).count(0);
    }
    file.finish()
}

/// The callers of a row on one thread. The main thread comes from `main`, and the others start in
/// the OpenMP runtime.
fn chain_of(profile: &Profile, row: &Row, thread: usize) -> Vec<(&'static str, Option<Place>)> {
    let chain = if thread == 0 {
        row.callers.last()
    } else {
        row.callers.first()
    };
    let mut callers = chain
        .map(|(_, callers)| callers.clone())
        .unwrap_or_default();
    let outermost = callers
        .last()
        .and_then(|&(name, _)| listed_functions(profile).find(|row| row.function == name));
    callers.extend(
        outermost
            .into_iter()
            .flat_map(|caller| chain_of(profile, caller, thread)),
    );
    callers
}

/// Shares a row's samples among its own instructions, each as a module's number and an offset.
fn spread(row: &Row, total: u32) -> Vec<((u64, u64), u32)> {
    if row.code.is_empty() {
        let (module, start) = unlisted(row.function);
        return vec![((module, start + 8), total)];
    }
    let code: Vec<&Instruction> = own_code(row).collect();
    // A sample lands on the instruction after the slow one.
    let mut costs: Vec<u32> = code
        .iter()
        .map(|instruction| cost(&instruction.text))
        .collect();
    costs.rotate_right(1);
    let all: u32 = costs.iter().sum();
    let (mut cost_so_far, mut hits_so_far) = (0, 0);
    let shares = code.iter().zip(costs).map(|(instruction, cost)| {
        cost_so_far += cost;
        let hits = total * cost_so_far / all - hits_so_far;
        hits_so_far += hits;
        ((1, instruction.address as u64), hits)
    });
    shares.collect()
}

fn cost(instruction: &str) -> u32 {
    match instruction {
        _ if instruction.starts_with("LOCK") => 60,
        _ if instruction.contains("DIV") => 8,
        _ if instruction.contains("(%R") && !instruction.contains("%RBP") => 6,
        _ => 1,
    }
}
