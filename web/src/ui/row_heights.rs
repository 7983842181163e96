//! Where the rows of a long list lie, when a few have turned out taller than the rest.

#[derive(Default)]
pub struct RowHeights {
    /// In pixels: what a row is taken to have until it has been measured.
    usual: f64,
    /// Rows in order, each with how much taller than that it is.
    extra: Vec<(usize, f64)>,
}

impl RowHeights {
    pub fn new(usual: f64) -> Self {
        Self {
            usual,
            extra: Vec::new(),
        }
    }

    pub fn record(&mut self, row: usize, height: f64) {
        let extra = height - self.usual;
        match self.extra.binary_search_by_key(&row, |&(row, _)| row) {
            Ok(place) => self.extra[place].1 = extra,
            Err(place) if extra != 0.0 => self.extra.insert(place, (row, extra)),
            Err(_) => {}
        }
    }

    pub fn top_of(&self, row: usize) -> f64 {
        let above = self.extra.iter().take_while(|(at, _)| *at < row);
        let extra: f64 = above.map(|(_, extra)| extra).sum();
        row as f64 * self.usual + extra
    }

    pub fn row_at(&self, offset: f64) -> usize {
        let mut extra_above = 0.0;
        for &(row, extra) in &self.extra {
            let top = row as f64 * self.usual + extra_above;
            if offset < top {
                break;
            }
            if offset < top + self.usual + extra {
                return row;
            }
            extra_above += extra;
        }
        ((offset - extra_above) / self.usual) as usize
    }
}
