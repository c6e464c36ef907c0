//! Gives short names to the functions that the module imports from its script.
//!
//! Each of wasm-bindgen's names ends in a hash, which does not compress and stands in both files.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{ImportSection, Module};
use wasmparser::{ImportSectionReader, Parser};

use crate::{Outcome, replace};

pub fn shorten(program: &[u8], script: &mut String) -> Outcome<Vec<u8>> {
    let (mut module, mut renaming) = (Module::new(), Renaming::default());
    renaming.parse_core_module(&mut module, Parser::new(0), program)?;
    for (old, new) in renaming.names {
        replace(script, &format!(" {old}:"), &format!(" {new}:"))?;
    }
    Ok(module.finish())
}

#[derive(Default)]
struct Renaming {
    names: Vec<(String, String)>,
}

impl Reencode for Renaming {
    type Error = Infallible;

    fn parse_import_section(
        &mut self,
        imports: &mut ImportSection,
        section: ImportSectionReader<'_>,
    ) -> Result<(), Error> {
        for (index, import) in section.into_imports().enumerate() {
            let (import, name) = (import?, format!("_{index}"));
            imports.import(import.module, &name, self.entity_type(import.ty)?);
            self.names.push((import.name.to_owned(), name));
        }
        Ok(())
    }
}
