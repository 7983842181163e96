//! Whether every page of each listing has come.

use fanout_syntax::limits;

use crate::input::{GateInput, GateResult};
use crate::json::Field;

#[derive(Default)]
pub(super) struct Pages {
    unfinished: Vec<Listing>,
}

/// The pages of one request, which all repeat its `total_count`.
struct Listing {
    file: String,
    noun: &'static str,
    /// The run whose jobs it lists; none for a listing of runs.
    of_run: Option<u64>,
    total: u64,
    seen: u64,
}

impl Pages {
    pub(super) fn add(
        &mut self,
        page: &Field,
        input: GateInput,
        noun: &'static str,
        of_run: Option<u64>,
        items: usize,
    ) -> GateResult<()> {
        let total = page.get("total_count").or_default(Field::whole)?;
        let mut seen = items as u64;
        let continues = |open: &Listing| {
            (open.noun, open.of_run, open.total) == (noun, of_run, total)
                && open.seen + seen <= total
        };
        if let Some(at) = self.unfinished.iter().position(continues) {
            seen += self.unfinished.remove(at).seen;
        }
        if seen < total && self.unfinished.len() < limits::ERRORS {
            let file = input.name.to_owned();
            self.unfinished.push(Listing {
                file,
                noun,
                of_run,
                total,
                seen,
            });
        }
        Ok(())
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.unfinished.iter().map(Listing::warning).collect()
    }
}

impl Listing {
    fn warning(&self) -> String {
        format!(
            "{} has only {} of the {} {}s that its `total_count` promises. \
             Collect every page with `gh api --paginate`.",
            self.file, self.seen, self.total, self.noun
        )
    }
}
