//! A table of strings held whole, for formats that cannot be read row by row.

#[derive(Debug, Default)]
pub struct Grid {
    text: String,
    /// Where each cell starts in `text`.
    starts: Vec<u32>,
    /// Each row's line in the input, and its first cell.
    rows: Vec<(u32, u32)>,
}

impl Grid {
    pub fn start_row(&mut self, line: u32) {
        self.rows.push((line, self.starts.len() as u32));
    }

    pub fn start_cell(&mut self) {
        self.starts.push(self.text.len() as u32);
    }

    /// Adds to the last cell.
    pub fn push_text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds a text as HTML shows it: each run of white space is one space.
    pub fn push_words(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let (mut start, mut follows_space) = (0, true);
        for (at, &byte) in bytes.iter().enumerate() {
            let is_space = matches!(byte, b' ' | b'\n' | b'\t');
            // A lone space between words is copied with them.
            if is_space && (follows_space || byte != b' ') {
                self.push_text(&text[start..at]);
                self.push_space();
                start = at + 1;
            }
            follows_space = is_space;
        }
        self.push_text(&text[start..]);
    }

    /// Adds a space, unless there is one already.
    pub fn push_space(&mut self) {
        if !self.text.ends_with(' ') {
            self.text.push(' ');
        }
    }

    pub fn clear_last_cell(&mut self) {
        let start = self.starts.last().map_or(0, |&start| start as usize);
        self.text.truncate(start);
    }

    pub fn push_row(&mut self, line: u32, cells: &[impl AsRef<str>]) {
        self.start_row(line);
        for cell in cells {
            self.start_cell();
            self.push_text(cell.as_ref());
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn cell_count(&self) -> usize {
        self.starts.len()
    }

    pub fn line(&self, row: usize) -> u32 {
        self.rows[row].0
    }

    /// How many cells the last row has so far.
    pub fn last_width(&self) -> usize {
        self.rows
            .last()
            .map_or(0, |&(_, first)| self.starts.len() - first as usize)
    }

    /// Trimmed. A row past the end has none.
    pub fn cells(&self, row: usize) -> Vec<&str> {
        self.cells_as(row)
    }

    pub fn cells_as<'a, Cell: From<&'a str>>(&'a self, row: usize) -> Vec<Cell> {
        let first_cell = |row: usize| {
            self.rows
                .get(row)
                .map_or(self.starts.len(), |r| r.1 as usize)
        };
        let start = |cell: usize| {
            self.starts
                .get(cell)
                .map_or(self.text.len(), |&at| at as usize)
        };
        let cells = first_cell(row)..first_cell(row + 1);
        cells
            .map(|cell| self.text[start(cell)..start(cell + 1)].trim().into())
            .collect()
    }
}
