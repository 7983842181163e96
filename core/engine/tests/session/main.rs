//! Drafts, links and history, in a model of the browser.

mod model;
mod nothing_lost;
mod placing;
mod samples;
mod steps;
