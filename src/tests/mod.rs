//! Tests that span modules. Most build a report from a few lines and compare an indented tree.

mod code;
mod comparison;
mod corpus;
mod damage;
mod documents;
mod evidence;
mod exports;
mod findings;
mod folders;
mod formats;
mod frozen;
mod groups;
mod keeping;
mod limits;
mod names;
mod nesting;
mod pages;
mod private;
mod properties;
mod runs;
mod samples;
mod state;
pub mod support;
mod tables;
mod text;
mod verdicts;
mod views;
