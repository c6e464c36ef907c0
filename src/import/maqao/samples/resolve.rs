//! Gives each collected frame its function, its row, its address and its source line.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::collect::{Collected, Module, RawFrame};
use super::files::{RunFiles, bytes_of};
use super::listings::{Line, Listings};
use super::rows::{KERNEL, Rows, UNKNOWN_MODULE};
use super::symbols::{FunctionSymbol, Symbols};
use crate::import::files::path;
use crate::import::{File, ReadContext, SamplesBuilder};
use crate::report::Report;
use crate::report::samples::{Function, Location, LocationIndex, Samples};

struct ModuleCode {
    name: String,
    /// `None` where the folder lacks them. Its code then has no names.
    symbols: Option<Symbols>,
    listings: Listings,
}

pub fn samples(
    collected: Collected,
    executable: Symbols,
    report: &Report,
    files: &RunFiles,
    context: &ReadContext,
) -> Samples {
    let rows = Rows::new(report);
    let mut modules = read_symbols(&collected, executable, files, context);
    let mut frames_by_module: FxHashMap<Module, Vec<RawFrame>> = FxHashMap::default();
    for &frame in &collected.frames {
        frames_by_module
            .entry(frame.module)
            .or_default()
            .push(frame);
    }
    for (module, code) in &mut modules {
        let Some(symbols) = &code.symbols else {
            continue;
        };
        let frames = frames_by_module.get(module).into_iter().flatten();
        let reached: BTreeSet<usize> = frames
            .filter_map(|&frame| symbols.function_at(instruction_of(frame)))
            .collect();
        let functions = reached.into_iter().map(|index| &symbols.functions[index]);
        let functions: Vec<_> = functions
            .map(|function| (function, rows.of_function(&code.name, function)))
            .collect();
        code.listings = Listings::read(&code.name, &functions, report, files, context);
    }

    let mut builder = SamplesBuilder::default();
    let frames = collected.frames.iter();
    let locations: Vec<LocationIndex> = frames
        .map(|&frame| {
            let call_site = collected.call_sites.get(&(frame.module, frame.offset));
            locate(
                frame,
                &modules[&frame.module],
                call_site,
                &rows,
                &mut builder,
            )
        })
        .collect();
    let count = collected.stacks.values().sum();
    for (mut frames, hits) in collected.stacks {
        frames
            .iter_mut()
            .for_each(|frame| *frame = locations[*frame as usize]);
        builder.add_stack(&frames, hits);
    }
    builder.finish(count)
}

/// Symbols of libraries reach megabytes, so only those that a frame is in are read.
fn read_symbols(
    collected: &Collected,
    executable: Symbols,
    files: &RunFiles,
    context: &ReadContext,
) -> FxHashMap<Module, ModuleCode> {
    let code = |name: &str, symbols| ModuleCode {
        name: name.to_owned(),
        symbols,
        listings: Listings::default(),
    };
    let executable_name = path::file_name(&executable.path).to_owned();
    let mut modules = FxHashMap::from_iter([
        (Module::Executable, code(&executable_name, Some(executable))),
        (Module::Kernel, code(KERNEL, None)),
        (Module::Unknown, code(UNKNOWN_MODULE, None)),
    ]);
    let symbol_files: FxHashMap<&str, &File> = files.library_symbols().collect();
    let reached = collected
        .frames
        .iter()
        .filter_map(|frame| match frame.module {
            Module::Library(index) => Some(index),
            _ => None,
        });
    let mut libraries: Vec<(u32, &str, Option<&File>)> = Vec::new();
    for index in BTreeSet::from_iter(reached) {
        let name = collected.libraries[index as usize].as_str();
        libraries.push((index, name, symbol_files.get(name).copied()));
    }
    libraries.sort_by_key(|(_, _, file)| file.map(File::position));
    for (done, &(index, name, file)) in libraries.iter().enumerate() {
        context.progress("Reading symbols", done, libraries.len());
        let symbols = file.and_then(|file| Symbols::decode(&bytes_of(file).ok()?));
        modules.insert(Module::Library(index), code(name, symbols));
    }
    modules
}

/// A call can be the last instruction of its function or loop, so its return address may be outside.
fn instruction_of(frame: RawFrame) -> u64 {
    frame.offset.saturating_sub(frame.is_return_address.into())
}

fn locate(
    frame: RawFrame,
    code: &ModuleCode,
    call_site: Option<&Line>,
    rows: &Rows,
    builder: &mut SamplesBuilder,
) -> LocationIndex {
    let offset = instruction_of(frame);
    let symbol = code
        .symbols
        .as_ref()
        .and_then(|symbols| Some(&symbols.functions[symbols.function_at(offset)?]));
    let mut loops = symbol
        .into_iter()
        .flat_map(|symbol| symbol.loops_at(offset));
    let address = code.listings.address(frame.offset);
    let listed_line = address.and_then(|address| {
        if frame.is_return_address {
            code.listings.line_before(address)
        } else {
            code.listings.line_at(address)
        }
    });
    let location = Location {
        function: builder.function(function_of(symbol, code, rows)),
        in_loop: loops.find_map(|id| rows.of_loop(&code.name, id)),
        address,
        place: listed_line
            .or(call_site)
            .map(|(file, line)| builder.place(file, *line)),
    };
    builder.location(location)
}

fn function_of(symbol: Option<&FunctionSymbol>, code: &ModuleCode, rows: &Rows) -> Function {
    let module = code.name.clone();
    let Some(symbol) = symbol else {
        // Where the symbols are missing, this is all of the module and not only its unnamed code.
        let is_same_code = code.symbols.is_some() || module == KERNEL || module == UNKNOWN_MODULE;
        let row = rows.of_unnamed(&module).filter(|_| is_same_code);
        return Function {
            name: String::new(),
            module,
            row,
        };
    };
    let row = rows.of_function(&module, symbol);
    let name = match row {
        Some(row) => rows.name(row),
        None => &symbol.name,
    };
    Function {
        name: name.to_owned(),
        module,
        row,
    }
}
