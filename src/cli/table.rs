//! A table in the terminal, or as Markdown or CSV.

use super::arguments::Format;
use super::terminal::{self, FAINT, PLAIN, STRONG, Terminal, fitted, width_of};
use crate::export;
use crate::view::sheet::{Bar, Column};
use crate::view::table::{Cell, LineView, Table};

const GAP: &str = "  ";
const BAR_WIDTH: usize = 12;
/// Columns are left out before the names get less room than this.
const LEAST_NAME_WIDTH: usize = 40;
const LONGEST_TEXT: usize = 26;

pub fn print(out: &mut Terminal, table: &Table, columns: &[Column], format: Format) {
    match format {
        Format::Text => print_as_text(out, table, columns),
        Format::Markdown => out.verbatim(&export::markdown_table(table, columns)),
        Format::Csv => out.verbatim(&export::csv(table, columns)),
    }
}

/// One column on screen: the texts of a table's column, or its bars.
#[derive(Clone, Copy)]
struct Track {
    column: usize,
    width: usize,
    kind: Kind,
}

/// The later a kind, the sooner it is left out of a narrow table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Figures,
    Texts,
    Bars,
}

fn print_as_text(out: &mut Terminal, table: &Table, columns: &[Column]) {
    let lines: Vec<LineView> = (0..table.lines.len())
        .filter_map(|index| table.line_view(index, columns))
        .collect();
    let names: Vec<String> = lines.iter().map(name_of).collect();
    let widths = lines
        .iter()
        .zip(&names)
        .map(|(line, name)| indent_of(line) + width_of(name));
    let mut name_width = widths.fold("Name".len(), usize::max);
    let mut tracks = tracks(columns, &lines, out.width.is_some());
    let mut left_out = Vec::new();
    if let Some(room) = out.width {
        left_out = leave_out(
            &mut tracks,
            room.saturating_sub(name_width.min(LEAST_NAME_WIDTH).min(room / 2)),
        );
        name_width = name_width.min(room - width_with_gaps(&tracks));
    }

    print_header(out, name_width, &tracks, columns);
    for (line, name) in lines.iter().zip(&names) {
        let indent = indent_of(line).min(name_width / 2);
        let style = if line.title.is_heading { STRONG } else { PLAIN };
        out.write(
            style,
            &(" ".repeat(indent) + &fitted(name, name_width - indent)),
        );
        for track in &tracks {
            out.write(PLAIN, GAP);
            print_cell(out, &line.cells[track.column], *track);
        }
        out.end_line();
    }
    out.paragraph(FAINT, "", &table.caption());
    let titles: Vec<&str> = left_out
        .iter()
        .rev()
        .map(|&column| &*columns[column].title)
        .collect();
    if !titles.is_empty() {
        out.paragraph(
            FAINT,
            "",
            &format!(
                "No room for {}. Use a wider terminal, or --format csv.",
                titles.join(", ")
            ),
        );
    }
}

fn indent_of(line: &LineView) -> usize {
    2 * line.depth
}

fn name_of(line: &LineView) -> String {
    line.title.plain() + if line.title.is_guess { " ?" } else { "" }
}

fn tracks(columns: &[Column], lines: &[LineView], may_cut: bool) -> Vec<Track> {
    let mut tracks = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let widest = lines
            .iter()
            .map(|line| width_of(&line.cells[index].text))
            .max()
            .unwrap_or(0);
        let (kind, widest) = match column.is_text() {
            true if may_cut => (Kind::Texts, widest.min(LONGEST_TEXT)),
            true => (Kind::Texts, widest),
            false => (Kind::Figures, widest),
        };
        if !column.is_bar_only() {
            tracks.push(Track {
                column: index,
                width: widest.max(width_of(&column.title)),
                kind,
            });
        }
        if column.has_bar {
            tracks.push(Track {
                column: index,
                width: BAR_WIDTH,
                kind: Kind::Bars,
            });
        }
    }
    tracks
}

fn width_with_gaps(tracks: &[Track]) -> usize {
    tracks.iter().map(|track| GAP.len() + track.width).sum()
}

/// Removes tracks until the others fit, and returns the columns whose values are gone.
fn leave_out(tracks: &mut Vec<Track>, room: usize) -> Vec<usize> {
    let mut columns = Vec::new();
    while width_with_gaps(tracks) > room
        && let Some(last) = (0..tracks.len()).max_by_key(|&index| tracks[index].kind)
    {
        let track = tracks.remove(last);
        if track.kind != Kind::Bars {
            columns.push(track.column);
        }
    }
    columns
}

fn print_header(out: &mut Terminal, name_width: usize, tracks: &[Track], columns: &[Column]) {
    out.write(FAINT, &fitted("Name", name_width));
    for track in tracks {
        let (title, width) = (&columns[track.column].title, track.width);
        let text = match track.kind {
            Kind::Figures => format!("{title:>width$}"),
            Kind::Texts => fitted(title, width),
            Kind::Bars => fitted("", width),
        };
        out.write(FAINT, &format!("{GAP}{text}"));
    }
    out.end_line();
}

fn print_cell(out: &mut Terminal, cell: &Cell, Track { width, kind, .. }: Track) {
    let style = if cell.is_faint { FAINT } else { PLAIN };
    match (kind, cell.bar) {
        (Kind::Figures, _) => out.write(style, &format!("{:>width$}", cell.text)),
        (Kind::Texts, _) => out.write(style, &fitted(&cell.text, width)),
        (Kind::Bars, None) => out.write(PLAIN, &fitted("", width)),
        (Kind::Bars, Some(Bar::Share { total, own, colour })) => {
            out.write(terminal::colour(colour), &terminal::bar(own, total, width));
        }
        (
            Kind::Bars,
            Some(Bar::Change {
                length,
                is_faint,
                colour,
            }),
        ) => {
            let solid = if is_faint { 0.0 } else { length.abs() };
            let (half, bar) = (width / 2, terminal::bar(solid, length.abs(), width / 2));
            let text = if length < 0.0 {
                format!("{:>half$}", bar.trim_end())
            } else {
                fitted("", half) + &bar
            };
            out.write(terminal::colour(colour), &fitted(&text, width));
        }
    }
}
