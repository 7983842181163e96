//! What the playground and the embedded frame share: editors, the engine behind them, and problems.

mod panes;
mod problems;
mod repository;

pub use panes::{Panes, reset_button, use_panes};
pub use problems::problem_list;
pub use repository::{use_entry_repository, use_pause, workflow_picker};
