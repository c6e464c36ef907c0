//! Numbers as MAQAO, spreadsheets and people spell them.

use crate::report::parse_number;

/// Larger figures are not measurements, and would overflow sums.
pub const LARGEST: f64 = 1e15;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Empty,
    /// `NA` and its like.
    Missing,
    Number(f64),
    /// A calculation that failed, such as `inf` or `#DIV/0!`. It stands where a number would.
    Failed,
    Text,
}

impl Value {
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Equal for two values of one kind.
    pub fn kind(self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::Missing => 1,
            Self::Number(_) => 2,
            Self::Failed => 3,
            Self::Text => 4,
        }
    }
}

/// Reads the cells of one table, and learns its decimal mark to tell what `1,234` means.
#[derive(Debug, Default)]
pub struct NumberReader {
    decimal_mark: Option<char>,
}

impl NumberReader {
    pub fn knows_decimal_mark(&self) -> bool {
        self.decimal_mark.is_some()
    }

    pub fn read(&mut self, cell: &str) -> Value {
        const MISSING: [&str; 9] = ["NA", "N/A", "#N/A", "NaN", "-nan", "null", "None", "-", "—"];
        if cell.is_empty() {
            return Value::Empty;
        }
        if let Some(number) = self.plain(cell) {
            return Value::Number(number);
        }
        if MISSING
            .iter()
            .any(|missing| missing.eq_ignore_ascii_case(cell))
        {
            return Value::Missing;
        }
        if is_failed_calculation(cell) {
            return Value::Failed;
        }
        // Adding zero turns MAQAO's `-0` into 0.
        let number = self.spelled(cell).filter(|number| number.abs() <= LARGEST);
        number.map_or(Value::Text, |number| Value::Number(number + 0.0))
    }

    /// A whole column, with NaN for missing cells, unless some cell is text.
    pub fn read_all<'a>(&mut self, cells: impl Iterator<Item = &'a str>) -> Option<Vec<f64>> {
        let number = |cell| match self.read(cell) {
            Value::Number(number) => Some(number),
            Value::Empty | Value::Missing => Some(f64::NAN),
            Value::Failed | Value::Text => None,
        };
        cells.map(number).collect()
    }

    /// MAQAO's own spelling, which leaves no doubt: digits, and up to two decimals after a point.
    fn plain(&mut self, cell: &str) -> Option<f64> {
        let (digits, decimals) = match cell.as_bytes() {
            bytes if bytes.len() > 9 => return None,
            [digits @ .., b'.', _, _] | [digits @ .., b'.', _] => {
                (digits, &cell.as_bytes()[digits.len() + 1..])
            }
            digits => (digits, &[][..]),
        };
        if !digits.iter().all(u8::is_ascii_digit) || !decimals.iter().all(u8::is_ascii_digit) {
            return None;
        }
        if !decimals.is_empty() {
            self.decimal_mark = Some('.');
        }
        parse_number(cell)
    }

    /// Any other spelling: with a sign, a unit, an exponent, thousands or a decimal comma.
    fn spelled(&mut self, cell: &str) -> Option<f64> {
        let cell = cell.trim_start_matches(['\'', '*']).trim_end_matches('*');
        if cell.len() > 40 || !cell.starts_with(|c: char| c.is_ascii_digit() || "+-−.,".contains(c))
        {
            return None;
        }
        let cell = cell
            .strip_suffix(['%', 's'])
            .unwrap_or(cell)
            .trim_end()
            .replace('−', "-");
        let (mantissa, exponent) = cell.split_at(cell.find(['e', 'E']).unwrap_or(cell.len()));
        let (whole, fraction) = self.split_decimals(mantissa)?;
        let mut groups = whole.split(|c: char| c.is_whitespace() || ".,'’".contains(c));
        let mut plain = groups.next()?.to_owned();
        for group in groups {
            plain.push_str(Some(group).filter(|group| group.len() == 3)?);
        }
        parse_number(&format!("{plain}.{fraction}{exponent}"))
    }

    /// The whole part and the decimals. `None` for `1,234` while the table's decimal mark is unknown.
    fn split_decimals<'a>(&mut self, number: &'a str) -> Option<(&'a str, &'a str)> {
        let Some(at) = number.rfind(['.', ',']) else {
            return Some((number, ""));
        };
        let (whole, fraction) = (&number[..at], &number[at + 1..]);
        let mark = char::from(number.as_bytes()[at]);
        let leading = whole.trim_start_matches(['+', '-']);
        let may_be_thousands =
            fraction.len() == 3 && (1..=3).contains(&leading.len()) && !leading.starts_with('0');
        let is_decimal = match self.decimal_mark {
            _ if whole.contains(mark) => false,
            Some(known) if may_be_thousands => known == mark,
            None if may_be_thousands && mark == ',' => return None,
            None if may_be_thousands => true,
            _ => {
                self.decimal_mark = Some(mark);
                true
            }
        };
        Some(if is_decimal {
            (whole, fraction)
        } else {
            (number, "")
        })
    }
}

/// An infinity, or a spreadsheet's error in any language: `#DIV/0!`, `#WERT!`, `#NOM?`, `Err:502`.
fn is_failed_calculation(cell: &str) -> bool {
    const NOT_FINITE: [&str; 5] = ["inf", "infinity", "∞", "1.#INF", "nan(ind)"];
    let unsigned = cell.trim_start_matches(['+', '-', '−']);
    let is_error = match cell.strip_prefix('#') {
        // `#N/V` is German for `#N/A`, and a column that is too narrow shows `###`.
        Some(name) => name.ends_with(['!', '?', '#']) || name.starts_with("N/") || name == "NV",
        None => cell.starts_with("Err:5"),
    };
    is_error
        || NOT_FINITE
            .iter()
            .any(|word| word.eq_ignore_ascii_case(unsigned))
}

#[cfg(test)]
mod tests {
    use super::Value::*;
    use super::*;

    #[test]
    fn spellings_of_one_number() {
        let spellings = [
            "1673.21",
            "1673,21",
            "1,673.21",
            "1.673,21",
            "1 673,21",
            "1\u{202f}673,21",
            "1'673.21",
            "+1673.21",
            "1673.21%",
            "1673,21 %",
            "1.67321E+03",
            "1673.210",
            "1673.21 s",
        ];
        for cell in spellings {
            assert_eq!(
                NumberReader::default().read(cell),
                Number(1673.21),
                "{cell}"
            );
        }
    }

    #[test]
    fn three_digits_after_a_mark_follow_the_rest_of_the_table() {
        let after = |earlier: &str, cell| {
            let mut reader = NumberReader::default();
            reader.read(earlier);
            reader.read(cell)
        };
        assert_eq!(after("0.5", "1,234"), Number(1234.0));
        assert_eq!(after("0,5", "1,234"), Number(1.234));
        assert_eq!(after("0,5", "1.234"), Number(1234.0));
        assert_eq!(after("7", "1,234"), Text);
    }

    #[test]
    fn what_is_not_a_measurement_is_not_a_number() {
        for cell in [
            "info", "#12", "1e999", "1e20", "1.2.3", "12 5", ".", "2mm", "0x10",
        ] {
            assert_eq!(NumberReader::default().read(cell), Text, "{cell}");
        }
        for cell in [
            "inf", "-inf", "Infinity", "#DIV/0!", "#NOM?", "#NV", "Err:502", "###",
        ] {
            assert_eq!(NumberReader::default().read(cell), Failed, "{cell}");
        }
        assert_eq!(NumberReader::default().read("NaN"), Missing);
    }
}
