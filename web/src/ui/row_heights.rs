//! Where the rows of a long list lie, when a few have turned out taller than the rest.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct RowHeights {
    /// In pixels: what a row is taken to have until it has been measured.
    usual: f64,
    /// By row, how much taller than that it is.
    extra: BTreeMap<usize, f64>,
}

impl RowHeights {
    pub fn new(usual: f64) -> Self {
        Self {
            usual,
            extra: BTreeMap::new(),
        }
    }

    pub fn record(&mut self, row: usize, height: f64) {
        if height == self.usual {
            self.extra.remove(&row);
        } else {
            self.extra.insert(row, height - self.usual);
        }
    }

    pub fn top_of(&self, row: usize) -> f64 {
        let extra: f64 = self.extra.range(..row).map(|(_, extra)| extra).sum();
        row as f64 * self.usual + extra
    }

    pub fn row_at(&self, offset: f64) -> usize {
        let mut extra_above = 0.0;
        for (&row, extra) in &self.extra {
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
