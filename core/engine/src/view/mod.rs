//! A plan filtered and arranged for people. The page and the command only draw these.

mod coverage;
mod table;

pub use coverage::Coverage;
pub use table::{JobTable, TableQuery, TableRow};
