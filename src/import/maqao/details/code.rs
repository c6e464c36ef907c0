//! The Source and Assembly panels, and the links from instructions to lines.

use rustc_hash::FxHashMap;

use super::tree::Element;
use crate::report::details::{Instruction, SourceFile, SourceLine, SourcePlace};

/// What the only row of an empty panel says.
const BLANK: &str = "Intentionally Left Blank";

/// The Source panel.
#[derive(Default)]
pub struct SourcePanel<'a> {
    pub files: Vec<SourceFile>,
    /// It has a row that is neither a heading nor a line.
    pub is_damaged: bool,
    file_by_path: FxHashMap<&'a str, usize>,
    /// By the start of `data-src`, which from 2.18 is the path with `_` for `/`.
    file_by_tie: FxHashMap<&'a str, usize>,
    /// Before 2.18, by line number alone. `None` where two files have that line.
    file_by_line: FxHashMap<u32, Option<usize>>,
}

#[derive(Default)]
pub struct Assembly {
    pub instructions: Vec<Instruction>,
    /// It has a row that is no instruction.
    pub is_damaged: bool,
}

impl<'a> SourcePanel<'a> {
    pub fn read(panel: Option<Element<'a>>) -> Self {
        let mut source_panel = Self::default();
        let mut file = None;
        for row in panel.into_iter().flat_map(Element::rows) {
            let text = row.first("pre").unwrap_or(row).text();
            if let (Some(file), Some(line)) = (file, parse_line(text)) {
                source_panel.add_line(file, line);
            } else if let Some((path, extent)) = parse_heading(text) {
                file = Some(source_panel.add_heading(path, extent, row.attribute("data-src")));
            } else {
                source_panel.is_damaged |= !is_filler(text);
            }
        }
        source_panel
    }

    /// A file that MAQAO did not find has a heading for each of its ranges.
    fn add_heading(&mut self, path: &'a str, (first, last): (u32, u32), tie: &'a str) -> usize {
        let index = *self.file_by_path.entry(path).or_insert(self.files.len());
        if index == self.files.len() {
            self.files.push(SourceFile {
                path: path.to_owned(),
                ..SourceFile::default()
            });
        }
        let extent = self.files[index].extent.get_or_insert((first, last));
        *extent = (extent.0.min(first), extent.1.max(last));
        if let Some((file_tie, _)) = tie.rsplit_once('_') {
            self.file_by_tie.insert(file_tie, index);
        }
        index
    }

    fn add_line(&mut self, file: usize, line: SourceLine) {
        let owner = self.file_by_line.entry(line.number).or_insert(Some(file));
        *owner = owner.filter(|&owner| owner == file);
        self.files[file].lines.push(line);
    }

    /// The line that an instruction's `data-src` names.
    fn place(&self, tie: &str) -> Option<SourcePlace> {
        let (file_tie, line) = tie.rsplit_once('_').unwrap_or(("", tie));
        let line = line.parse().ok().filter(|&line| line > 0)?;
        let file = match file_tie {
            "" if self.files.len() == 1 => 0,
            "" => (*self.file_by_line.get(&line)?)?,
            _ => *self.file_by_tie.get(file_tie)?,
        };
        Some(SourcePlace { file, line })
    }
}

/// `12: text`
fn parse_line(row: &str) -> Option<SourceLine> {
    let (number, text) = row.split_once(':')?;
    Some(SourceLine {
        number: number.trim_start().parse().ok()?,
        text: text.strip_prefix(' ').unwrap_or(text).trim_end().to_owned(),
    })
}

/// `/full/path/kernel.c: 10 - 16`
fn parse_heading(row: &str) -> Option<(&str, (u32, u32))> {
    let (path, extent) = row.trim().rsplit_once(": ")?;
    let (first, last) = extent.split_once(" - ")?;
    Some((path, (first.parse().ok()?, last.parse().ok()?)))
}

fn is_filler(row: &str) -> bool {
    matches!(row.trim().trim_matches('-'), "" | "[...]") || row.contains(BLANK)
}

pub fn read_assembly(panel: Option<Element>, source_panel: &SourcePanel) -> Assembly {
    let mut assembly = Assembly::default();
    for row in panel.into_iter().flat_map(Element::rows) {
        match parse_instruction(row.text()) {
            Some(instruction) => assembly.instructions.push(Instruction {
                place: source_panel.place(row.attribute("data-src")),
                ..instruction
            }),
            None => assembly.is_damaged |= !is_filler(row.text()),
        }
    }
    assembly
}

/// `  (7) 0x1878 MOV (%RSP),%RAX    [1]`: the inner loop and the memory group are optional.
fn parse_instruction(row: &str) -> Option<Instruction> {
    let mut words = row.split_whitespace().peekable();
    let inner_loop = words.next_if(|word| word.starts_with('('));
    let address = words.next()?.strip_prefix("0x")?;
    let mut words: Vec<&str> = words.collect();
    words.pop_if(|word| is_memory_group(word));
    Some(Instruction {
        address: u64::from_str_radix(address, 16).ok()?,
        text: words.join(" "),
        place: None,
        inner_loop: inner_loop.and_then(|id| id.trim_matches(['(', ')']).parse().ok()),
    })
}

/// `[1]`, but not Arm's operand `[X1]`.
fn is_memory_group(word: &str) -> bool {
    let inside = word
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    inside.is_some_and(|inside| inside.parse::<u32>().is_ok())
}
