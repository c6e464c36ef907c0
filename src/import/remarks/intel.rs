//! Intel's `.optrpt`: nested `LOOP BEGIN at PATH(LINE,COLUMN)` blocks of numbered remarks.

use super::{has_any, remark_line};
use crate::report::CompilerFamily;
use crate::report::remarks::{LoopRemark, Obstacle, RemarkLine};

const VECTORISED: [u32; 2] = [15300, 15301];
const DEPENDENCE: u32 = 15344;
const DEPENDENCE_DETAIL: u32 = 15346;
const FLOATING_POINT_MODEL: u32 = 15331;

struct OpenLoop {
    file: String,
    line: u32,
    /// A peeled or remainder copy, whose verdict is not the loop's.
    is_side_copy: bool,
    remarks: Vec<(u32, RemarkLine)>,
}

pub fn read(text: &str) -> Option<Vec<LoopRemark>> {
    if !has_any(text, &["LOOP BEGIN", "Begin optimization report for:"]) {
        return None;
    }
    let (mut remarks, mut open, mut function) = (Vec::new(), Vec::new(), "");
    for line in text.lines().map(str::trim) {
        if let Some(name) = line.strip_prefix("Begin optimization report for:") {
            function = name.split('(').next().unwrap_or_default().trim();
        } else if let Some(place) = line.strip_prefix("LOOP BEGIN") {
            open.push(OpenLoop::at(place));
        } else if line.starts_with("LOOP END") {
            remarks.extend(open.pop().and_then(|ended| ended.verdict(function)));
        } else if let Some(innermost) = open.last_mut() {
            innermost.add(line);
        }
    }
    Some(remarks)
}

impl OpenLoop {
    /// ` at a.c(12,3) inlined into b.c(40,1)`. A loop may have no place.
    fn at(place: &str) -> Self {
        let (file, rest) = place
            .trim_start()
            .trim_start_matches("at ")
            .split_once('(')
            .unwrap_or_default();
        let line = rest
            .split([',', ')'])
            .next()
            .and_then(|line| line.trim().parse().ok());
        Self {
            file: file.trim().to_owned(),
            line: line.unwrap_or(0),
            is_side_copy: false,
            remarks: Vec::new(),
        }
    }

    fn add(&mut self, line: &str) {
        if line.starts_with('<') {
            let label = line.to_ascii_lowercase();
            self.is_side_copy |= label.contains("remainder") || label.contains("peel");
        } else if let Some((number, text)) = line
            .strip_prefix("remark #")
            .and_then(|rest| rest.split_once(':'))
            && let Ok(number) = number.trim().parse()
        {
            self.remarks
                .push((number, remark_line(&self.file, self.line, text)));
        }
    }

    fn verdict(self, function: &str) -> Option<LoopRemark> {
        let is_verdict = |(number, remark): &&(u32, RemarkLine)| {
            VECTORISED.contains(number) || remark.text.contains("was not vectorized")
        };
        let (number, verdict) = self
            .remarks
            .iter()
            .find(is_verdict)
            .filter(|_| !self.is_side_copy && self.line > 0)?;
        let details = self
            .remarks
            .iter()
            .filter(|(number, _)| *number == DEPENDENCE_DETAIL);
        let reasons: Vec<RemarkLine> = details.map(|(_, remark)| remark.clone()).take(2).collect();
        Some(LoopRemark {
            function: function.to_owned(),
            obstacle: match *number {
                FLOATING_POINT_MODEL => Some(Obstacle::SumOrder),
                DEPENDENCE if reasons.iter().any(|reason| reason.text.contains("assumed")) => {
                    Some(Obstacle::AssumedDependence)
                }
                _ => None,
            },
            reasons,
            ..LoopRemark::new(
                CompilerFamily::Intel,
                VECTORISED.contains(number),
                verdict.clone(),
            )
        })
    }
}
