//! The listings of `assembly.txt`, with addresses, and tied to the source.

use crate::steps::Source;

/// A file's name and a line of it.
pub type Place = (&'static str, usize);

#[derive(Clone)]
pub struct Instruction {
    pub address: usize,
    pub text: String,
    pub place: Place,
    /// The ids of the loops around it, the outermost first.
    pub loops: Vec<u32>,
}

/// The instructions of a listing, whose first word is the name of its function.
pub fn assemble(name: &str, mut address: usize, sources: &[Source]) -> Vec<Instruction> {
    let (function, _) = name.split_once(' ').unwrap_or((name, ""));
    let heading = format!("== {name}");
    let lines = include_str!("assembly.txt").lines();
    let lines = lines.skip_while(|line| *line != heading).skip(1);

    let (mut instructions, mut place) = (Vec::new(), ("", 0));
    // The id and the first address of each open loop.
    let mut loops: Vec<(u32, usize)> = Vec::new();
    for line in lines.take_while(|line| !line.is_empty()) {
        if let Some(text) = line.strip_prefix("@ ") {
            place = find(text, function, sources);
        } else if let Some(id) = line.strip_prefix("loop ") {
            loops.push((id.parse().expect("a loop has a number"), address));
        } else if line == "end" {
            loops.pop();
        } else {
            let top = loops.last().map_or(0, |&(_, top)| top);
            instructions.push(Instruction {
                address,
                text: line.replace(" top", &format!(" {top:x}")),
                place,
                loops: loops.iter().map(|&(id, _)| id).collect(),
            });
            address += 4;
        }
    }
    instructions
}

/// The first line with this text from the start of a function on, or else in the header.
pub fn find(text: &str, function: &str, sources: &[Source]) -> Place {
    let call = format!(" {function}(");
    let opens_function = |line: &str| !line.starts_with(' ') && line.contains(&call);
    for (file, source) in sources {
        let is_header = file.ends_with(".h");
        let lines = (1..).zip(source.lines());
        let mut lines = lines.skip_while(|(_, line)| !is_header && !opens_function(line));
        if let Some((number, _)) = lines.find(|(_, line)| line.contains(text)) {
            return (file, number);
        }
    }
    panic!("{function} has no line with {text}");
}

/// The first and last line in each file, the file of the first instruction first.
pub fn extents(code: &[Instruction]) -> Vec<(&'static str, usize, usize)> {
    let mut extents: Vec<(&str, usize, usize)> = Vec::new();
    for (file, line) in code.iter().map(|instruction| instruction.place) {
        match extents.iter_mut().find(|(known, ..)| *known == file) {
            Some((_, first, last)) => (*first, *last) = (line.min(*first), line.max(*last)),
            None => extents.push((file, line, line)),
        }
    }
    extents
}
