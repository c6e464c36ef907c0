//! Tests that span modules. Most build a report from a few lines and compare an indented tree.

mod corpus;
mod support;
