//! NVHPC's `-Minfo`: under `function:`, indented lines of `LINE, TEXT`. It names no file.

use super::remark_line;
use crate::report::CompilerFamily;
use crate::report::remarks::LoopRemark;

const SUCCESS: &str = "Generated vector simd code";
const FAILURE: &str = "Loop not vectorized";

pub fn read(text: &str) -> Option<Vec<LoopRemark>> {
    let (mut remarks, mut function, mut number) = (Vec::new(), "", None);
    for line in text.lines() {
        if !line.starts_with(char::is_whitespace) {
            (function, number) = (line.trim_end().strip_suffix(':').unwrap_or_default(), None);
            continue;
        }
        // A line without a number belongs to the one above.
        let mut text = line.trim();
        if let Some((digits, rest)) = text.split_once(", ")
            && let Ok(own) = digits.parse()
        {
            (number, text) = (Some(own), rest);
        }
        if let Some(number) = number.filter(|_| !function.is_empty())
            && (text.starts_with(SUCCESS) || text.starts_with(FAILURE))
        {
            remarks.push(LoopRemark {
                function: function.split('(').next().unwrap_or_default().to_owned(),
                ..LoopRemark::new(
                    CompilerFamily::Nvhpc,
                    text.starts_with(SUCCESS),
                    remark_line("", number, text),
                )
            });
        }
    }
    (!remarks.is_empty()).then_some(remarks)
}
