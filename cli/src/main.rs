//! The `fanout` command: arguments, files and terminal output.

fn main() {}
