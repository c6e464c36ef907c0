//! Charts as one SVG file that needs no style sheet.

use crate::view::chart::{Figure, FigureShape};

const MARGIN: f64 = 16.0;

fn escape(text: &str) -> String {
    // XML has no way to write most control characters.
    let allowed = text
        .chars()
        .filter(|&c| c >= ' ' && c != '\u{fffe}' && c != '\u{ffff}');
    allowed
        .collect::<String>()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// The figures side by side, on white.
pub fn svg(figures: &[Figure]) -> String {
    let width = MARGIN
        + figures
            .iter()
            .map(|figure| figure.width + MARGIN)
            .sum::<f64>();
    let height = 2.0 * MARGIN
        + figures
            .iter()
            .map(|figure| figure.height)
            .fold(0.0, f64::max);
    let mut text = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" color="#1b2230" font-size="12">"##
    );
    text += r##"<rect width="100%" height="100%" fill="#fff"/>"##;
    let mut left = MARGIN;
    for figure in figures {
        text += &format!("\n<g transform=\"translate({left} {MARGIN})\">");
        for item in &figure.items {
            let title = if item.tooltip.is_empty() {
                &figure.title
            } else {
                &item.tooltip
            };
            text += &format!(
                "\n<g><title>{}</title>{}</g>",
                escape(title),
                item.shapes.iter().map(element).collect::<String>()
            );
        }
        text += "</g>";
        left += figure.width + MARGIN;
    }
    text + "\n</svg>\n"
}

fn element(shape: &FigureShape) -> String {
    match shape {
        FigureShape::Area {
            path,
            colour,
            opacity,
        } => {
            format!(r#"<path d="{path}" fill="{colour}" fill-opacity="{opacity}"/>"#)
        }
        FigureShape::Line {
            path,
            colour,
            opacity,
            width,
            dashes,
        } => {
            // ImageMagick refuses an empty list.
            let dashes = match *dashes {
                "" => String::new(),
                dashes => format!(r#" stroke-dasharray="{dashes}""#),
            };
            format!(
                r#"<path d="{path}" fill="none" stroke="{colour}" stroke-opacity="{opacity}" stroke-width="{width}"{dashes}/>"#
            )
        }
        FigureShape::Text {
            x,
            y,
            text,
            anchor,
            font,
            weight,
        } => format!(
            r#"<text x="{x}" y="{y}" fill="currentColor" text-anchor="{anchor}" font-family="{font}" font-weight="{weight}">{}</text>"#,
            escape(text)
        ),
    }
}
