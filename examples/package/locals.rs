//! Numbers the local variables of all functions alike, so that like code has like bytes.
//!
//! Locals are numbered on from a function's parameters. So the same instructions differ between a
//! function with two parameters and one with three, and gzip cannot tell that they are the same.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, Function, Module, ValType};
use wasmparser::{FunctionBody, Operator, Parser, Payload};

/// Few functions have more parameters. Unused locals fill the gap.
const FIRST_LOCAL: u32 = 6;

pub fn renumber(program: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut of_types, mut of_functions) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(program) {
        match payload? {
            Payload::TypeSection(section) => {
                for signature in section.into_iter_err_on_gc_types() {
                    of_types.push(signature?.params().len() as u32);
                }
            }
            Payload::FunctionSection(section) => {
                for type_index in section {
                    of_functions.push(of_types[type_index? as usize]);
                }
            }
            _ => {}
        }
    }
    let mut module = Module::new();
    let parameter_counts = of_functions;
    Renumbering { parameter_counts }.parse_core_module(&mut module, Parser::new(0), program)?;
    Ok(module.finish())
}

struct Renumbering {
    /// Of each of the module's own functions.
    parameter_counts: Vec<u32>,
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn parse_function_body(
        &mut self,
        code: &mut CodeSection,
        body: FunctionBody<'_>,
    ) -> Result<(), Error> {
        let parameters = self.parameter_counts[code.len() as usize];
        let mut types = Vec::new();
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            types.extend(vec![self.val_type(kind)?; count as usize]);
        }
        let type_of = |local: &u32| types[(local - parameters) as usize];
        let mut operators: Vec<_> = body
            .get_operators_reader()?
            .into_iter()
            .collect::<Result<_, _>>()?;

        // By type, which keeps their declaration short, and then by first use.
        let mut locals = Vec::new();
        for &mut local in operators.iter_mut().filter_map(local_of) {
            if local >= parameters && !locals.contains(&local) {
                locals.push(local);
            }
        }
        locals.sort_by_key(type_of);

        let first = FIRST_LOCAL.max(parameters);
        for local in operators.iter_mut().filter_map(local_of) {
            if let Some(position) = locals.iter().position(|old| old == local) {
                *local = first + position as u32;
            }
        }
        let unused = (parameters..first).filter(|_| !locals.is_empty());
        let declared = unused
            .map(|_| ValType::I32)
            .chain(locals.iter().map(type_of));
        let mut function = Function::new_with_locals_types(declared);
        for operator in operators {
            function.instruction(&self.instruction(operator)?);
        }
        code.function(&function);
        Ok(())
    }
}

fn local_of<'a>(operator: &'a mut Operator) -> Option<&'a mut u32> {
    match operator {
        Operator::LocalGet { local_index }
        | Operator::LocalSet { local_index }
        | Operator::LocalTee { local_index } => Some(local_index),
        _ => None,
    }
}
