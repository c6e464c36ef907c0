//! Folded stacks, which flame graph tools read: `main;solve;exp 120`.

use std::collections::BTreeMap;

use crate::report::samples::{Function, Samples};

/// One line for each sequence of functions, the outermost first.
pub fn folded(samples: &Samples) -> String {
    let names: Vec<String> = samples.functions.iter().map(frame_name).collect();
    let mut weights: BTreeMap<String, u64> = BTreeMap::new();
    for stack in &samples.stacks {
        let frames = stack
            .frames
            .iter()
            .rev()
            .map(|&frame| names[samples.location(frame).function as usize].as_str());
        *weights
            .entry(frames.collect::<Vec<_>>().join(";"))
            .or_default() += stack.weight;
    }
    weights
        .into_iter()
        .map(|(frames, weight)| format!("{frames} {weight}\n"))
        .collect()
}

/// Code without a name is `[module]`, as other tools write it. The format has no escapes.
fn frame_name(function: &Function) -> String {
    let name = match function.name.as_str() {
        "" => format!("[{}]", function.module),
        name => name.to_owned(),
    };
    name.replace(';', ":").replace(char::is_control, " ")
}
