//! The page without the page: drafts, links, history and files, in a model of the browser.

mod copyable;
mod model;
mod nothing_lost;
mod placing;
mod samples;
mod steps;
mod workflows;
