//! The lines of gprof's two tables. Cells may be blank, so the figures are told by their form.

use crate::import::profile::{decimal, file_and_line, is_digits};

/// ` 62.50  10.00  10.00  40  0.25  0.35  relax`. The last three figures may be blank.
pub struct FlatEntry<'a> {
    pub percent: f64,
    pub cumulative: f64,
    pub own: f64,
    pub calls: Option<f64>,
    pub name: GprofName<'a>,
}

/// `[2]  77.8  0.14  0.00  1+5  solve <cycle 1> [2]`, the line that a block of the graph is about.
pub struct GraphEntry<'a> {
    /// With its callees.
    pub percent: f64,
    pub own_seconds: f64,
    /// Without those from itself, as in the flat profile.
    pub calls: Option<f64>,
    pub name: GprofName<'a>,
    pub is_in_cycle: bool,
}

/// `0.14  0.00  1/3  main [1]`, above an entry. A recursive call has the count alone.
pub struct GraphCaller {
    pub calls: f64,
    pub name: String,
    /// `main.c:84`, or empty.
    pub location: String,
}

pub struct GprofName<'a> {
    pub name: &'a str,
    /// From `gprof -l`, which writes `solve (heat.c:15 @ 1227)`.
    pub place: Option<(&'a str, u32)>,
}

impl<'a> FlatEntry<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (figures, name) = split_figures(line)?;
        let figures: Vec<f64> = figures.into_iter().map(decimal).collect::<Option<_>>()?;
        let (&[percent, cumulative, own], rest) = figures.split_first_chunk()?;
        matches!(rest.len(), 0 | 3).then(|| Self {
            percent,
            cumulative,
            own,
            calls: rest.first().copied(),
            name: GprofName::parse(name),
        })
    }
}

impl<'a> GraphEntry<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (_, rest) = (line.strip_prefix('[')?.split_once(']')).filter(|it| is_digits(it.0))?;
        let (figures, name) = split_figures(rest)?;
        let (&[percent, own, _children], calls) = figures.split_first_chunk()?;
        Some(Self {
            percent: decimal(percent)?,
            own_seconds: decimal(own)?,
            calls: calls.first().copied().and_then(first_count),
            name: GprofName::parse(name),
            is_in_cycle: name.contains("<cycle "),
        })
    }

    /// A cycle's own entry repeats the time of its members.
    pub fn is_cycle(&self) -> bool {
        self.name.name.starts_with("<cycle ")
    }
}

impl GraphCaller {
    pub fn parse(line: &str) -> Option<Self> {
        let (figures, name) = split_figures(line).filter(|_| line.ends_with([']', ')']))?;
        let GprofName { name, place } = GprofName::parse(name);
        Some(Self {
            calls: first_count(figures.last()?)?,
            name: name.to_owned(),
            location: place.map_or_else(String::new, |(file, line)| format!("{file}:{line}")),
        })
    }
}

impl<'a> GprofName<'a> {
    fn parse(text: &'a str) -> Self {
        let text = without_number(text, " [", ']');
        // BSD writes the index of a function that the graph leaves out in parentheses.
        let text = without_number(text, " (", ')');
        let text = without_number(text, " <cycle ", '>');
        let located = text.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
        match located.and_then(|(name, rest)| Some((name, rest.split_once(" @ ")?.0))) {
            Some((name, place)) => Self {
                name,
                place: file_and_line(place),
            },
            None => Self {
                name: text,
                place: None,
            },
        }
    }
}

fn without_number<'a>(text: &'a str, open: &str, close: char) -> &'a str {
    match text.strip_suffix(close).and_then(|it| it.rsplit_once(open)) {
        Some((name, number)) if is_digits(number) => name.trim_end(),
        _ => text,
    }
}

/// The figures that a line starts with, and the name after them.
fn split_figures(line: &str) -> Option<(Vec<&str>, &str)> {
    let is_figure = |word: &str| word.split(['+', '/']).all(|part| decimal(part).is_some());
    let (mut figures, mut rest) = (Vec::new(), line.trim_start());
    while let Some((word, after)) = rest.split_once([' ', '\t'])
        && is_figure(word)
    {
        figures.push(word);
        rest = after.trim_start();
    }
    (!is_figure(rest)).then_some((figures, rest))
}

/// The 3 of `3`, `3/6` and `3+5`.
fn first_count(figure: &str) -> Option<f64> {
    let count = figure.split(['+', '/']).next()?;
    decimal(count).filter(|_| is_digits(count))
}
