//! One item of the CQA panel, and what its words mean.

use super::tree::Element;
use super::{between, classify, number, prose};
use crate::report::details::{Advice, Bound, Level, Occurrence, Prose, Topic};

/// Phrases of titles. The first that fits counts.
const TOPICS: &[(&str, Topic)] = &[
    ("Vectorization ratios", Topic::Other),
    ("Vectorization", Topic::Vectorization),
    ("-bits vectorization", Topic::WiderVectors),
    ("Code clean check", Topic::ScalarIntegers),
    ("bottlenecks", Topic::Bottlenecks),
    ("FMA", Topic::Fma),
    ("Expensive FP math", Topic::ExpensiveMath),
    ("CALL instructions", Topic::Calls),
    ("Slow data structures", Topic::SlowAccess),
    ("unaligned", Topic::UnalignedAccess),
    ("Gather/scatter", Topic::GatherScatter),
    ("Conversion instructions", Topic::Conversions),
    ("Complex instructions", Topic::ComplexInstructions),
    ("Unroll opportunity", Topic::Unrolling),
    ("Unrolling/vectorization cost", Topic::PeelOrTail),
    ("Type of elements", Topic::Workload),
    ("Matching between", Topic::Workload),
    ("Arithmetic intensity", Topic::Workload),
    ("ASM code", Topic::Assembly),
];

/// An item is a box with a heading and a content. So are its Details and Workaround, inside it.
pub fn is_box(element: Element) -> bool {
    element.has_class("_fixed_box")
}

pub fn read(item: Element, level: Level) -> Option<Advice> {
    let (title, content) = parts_of(item)?;
    let mut advice = Advice {
        level,
        topic: classify(&title, TOPICS),
        title,
        text: prose::read(content, is_box),
        ..Advice::default()
    };
    for inner in content.children().filter(|&child| is_box(child)) {
        let Some((heading, content)) = parts_of(inner) else {
            continue;
        };
        let part = match &*heading {
            "Workaround" => &mut advice.workaround,
            _ => &mut advice.details,
        };
        if !part.is_empty() {
            part.0.push('\n');
        }
        part.0.push_str(prose::read(content, |_| false).as_str());
    }
    interpret(&mut advice);
    Some(advice)
}

fn parts_of(item: Element) -> Option<(String, Element)> {
    let heading = item.children().find(|child| child.tag() == "h3")?;
    let content = item.children().find(|child| child.has_class("_content"))?;
    Some((prose::one_line(heading.text()), content))
}

/// Fills in what follows from an item's words.
fn interpret(advice: &mut Advice) {
    let text = advice.text.as_str();
    advice.bound = bound(text);
    advice.occurrences = advice
        .details
        .as_str()
        .lines()
        .filter_map(occurrence)
        .collect::<Vec<_>>();
    advice.only_describes = match advice.topic {
        _ if advice.level == Level::Expert => true,
        Topic::Workload => true,
        Topic::Bottlenecks => text.starts_with("Found no such"),
        Topic::Vectorization => text.contains("is fully vectorized") && advice.bound.is_none(),
        Topic::Fma => advice.workaround.is_empty(),
        _ => false,
    };
}

/// `you can lower the cost of an iteration from 3.00 to 0.56 cycles (5.33x speedup)`
fn bound(text: &str) -> Option<Bound> {
    let sentence = between(text, "lower the cost", " speedup)")?;
    Some(Bound {
        cycles_before: number(between(sentence, " from ", " to ")?)?,
        cycles_after: number(between(sentence, " to ", " cycles")?)?,
        speedup: number(between(sentence, " (", "x")?)?,
    })
}

/// `• Constant unknown stride: 2 occurrence(s)`
fn occurrence(line: &str) -> Option<Occurrence> {
    let (counted, _) = line
        .strip_prefix(Prose::BULLET)?
        .split_once(" occurrence")?;
    let (name, count) = counted.rsplit_once(": ")?;
    Some(Occurrence {
        name: name.to_owned(),
        count: count.parse().ok()?,
    })
}
