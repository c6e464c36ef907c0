//! serde_json's indented layout, with numbers as the rest of the app writes them: a whole one has no
//! `.0`, and the wasm needs no second float printer.

use std::io::{self, Write};

use serde_json::ser::{Formatter, PrettyFormatter};

#[derive(Default)]
pub struct Style(PrettyFormatter<'static>);

macro_rules! as_pretty {
    ($($method:ident($($first:ident)?)),*) => {$(
        fn $method<W: ?Sized + Write>(&mut self, out: &mut W $(, $first: bool)?) -> io::Result<()> {
            self.0.$method(out $(, $first)?)
        }
    )*};
}

impl Formatter for Style {
    as_pretty!(
        begin_array(),
        end_array(),
        begin_array_value(first),
        end_array_value()
    );
    as_pretty!(
        begin_object(),
        end_object(),
        begin_object_key(first),
        begin_object_value(),
        end_object_value()
    );

    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        // Adding zero turns -0 into 0.
        write!(out, "{}", value + 0.0)
    }
}
