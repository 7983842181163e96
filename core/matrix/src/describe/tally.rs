//! Numbers the distinct texts that jobs have in a column.

use fanout_syntax::{Order, natural_key};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Tally {
    places: FxHashMap<String, u32>,
    /// The distinct texts, in order of first appearance.
    pub texts: Vec<String>,
    scratch: String,
}

impl Tally {
    /// The place in `texts` of what `write` writes.
    pub fn place(&mut self, write: impl FnOnce(&mut String)) -> usize {
        self.scratch.clear();
        write(&mut self.scratch);
        if let Some(&place) = self.places.get(&self.scratch) {
            return place as usize;
        }
        self.places
            .insert(self.scratch.clone(), self.texts.len() as u32);
        self.texts.push(self.scratch.clone());
        self.texts.len() - 1
    }

    /// For each text, its rank in natural order.
    pub fn ranks(&self) -> Vec<usize> {
        let mut order: Vec<_> = self
            .texts
            .iter()
            .map(|text| natural_key(text))
            .zip(0usize..)
            .collect();
        order.order_by(Ord::cmp);
        let mut ranks = vec![0; order.len()];
        order
            .iter()
            .enumerate()
            .for_each(|(rank, (_, place))| ranks[*place] = rank);
        ranks
    }

    pub fn into_sorted(self) -> Vec<String> {
        let mut sorted = vec![String::new(); self.texts.len()];
        self.ranks()
            .into_iter()
            .zip(self.texts)
            .for_each(|(rank, text)| sorted[rank] = text);
        sorted
    }
}
