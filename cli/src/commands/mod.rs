pub mod check;
pub mod devcontainers;
pub mod diff;
pub mod expand;
pub mod explain;
