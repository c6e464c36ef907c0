//! MAQAO's own words, with their lists and tables.

/// Plain text that reads well as it is, and that [`Self::blocks`] lays out.
///
/// Each line is a paragraph, a list item (two spaces a level, then [`Self::BULLET`]) or a table row
/// (cells with tabs between them).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose(pub String);

#[derive(Clone, Debug, PartialEq)]
pub enum ProseBlock<'a> {
    Paragraph(&'a str),
    /// An item of a list, at depth 0 in the outermost.
    Item {
        depth: usize,
        text: &'a str,
    },
    /// Rows of cells.
    Table(Vec<Vec<&'a str>>),
}

impl Prose {
    pub const BULLET: &str = "• ";

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn blocks(&self) -> Vec<ProseBlock<'_>> {
        let mut blocks = Vec::new();
        for line in self.0.lines() {
            let unindented = line.trim_start_matches(' ');
            if let Some(text) = unindented.strip_prefix(Self::BULLET) {
                let depth = (line.len() - unindented.len()) / 2;
                blocks.push(ProseBlock::Item { depth, text });
            } else if line.contains('\t') {
                let cells = line.split('\t').collect();
                match blocks.last_mut() {
                    Some(ProseBlock::Table(rows)) => rows.push(cells),
                    _ => blocks.push(ProseBlock::Table(vec![cells])),
                }
            } else {
                blocks.push(ProseBlock::Paragraph(unindented));
            }
        }
        blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_become_paragraphs_items_and_tables() {
        let prose = Prose("Try:\n• this\n  • or that\nall\t0%\nload\t50%".into());
        let item = |depth, text| ProseBlock::Item { depth, text };
        let table = ProseBlock::Table(vec![vec!["all", "0%"], vec!["load", "50%"]]);
        assert_eq!(
            prose.blocks(),
            [
                ProseBlock::Paragraph("Try:"),
                item(0, "this"),
                item(1, "or that"),
                table
            ]
        );
    }
}
