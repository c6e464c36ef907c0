//! Puts the module's functions that are alike side by side, where gzip finds what they share.
//!
//! Generic code makes many near copies. Only the functions' numbers change, not what they do.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

use crate::likeness;

pub fn reorder(program: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(program) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut module = Module::new();
    Renumbering::new(imported, likeness::order(&bodies)).parse_core_module(
        &mut module,
        Parser::new(0),
        program,
    )?;
    Ok(module.finish())
}

struct Renumbering {
    /// The old positions of the module's own functions, in their new order.
    order: Vec<usize>,
    /// By old index. Imported functions come first, and keep theirs.
    new_index: Vec<u32>,
}

impl Renumbering {
    fn new(imported: u32, order: Vec<usize>) -> Self {
        let mut new_index: Vec<u32> = (0..imported + order.len() as u32).collect();
        for (index, old) in (imported..).zip(&order) {
            new_index[imported as usize + old] = index;
        }
        Self { order, new_index }
    }

    fn in_order<T: Clone>(&self, items: &[T]) -> Vec<T> {
        self.order.iter().map(|&old| items[old].clone()).collect()
    }
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_index[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for type_index in self.in_order(&types) {
            functions.function(type_index);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for body in self.in_order(&bodies) {
            self.parse_function_body(code, body)?;
        }
        Ok(())
    }
}
