//! What the playground and the embedded frame share: editors, the engine behind them, and problems.

mod engine;
mod panes;
mod problems;

pub use engine::{use_pause, use_trial, workflow_picker};
pub use panes::{Panes, reset_button, use_panes};
pub use problems::problem_list;
