pub mod changes;
pub mod check;
pub mod cut;
pub mod devcontainers;
pub mod diff;
pub mod expand;
pub mod explain;
pub mod route;
