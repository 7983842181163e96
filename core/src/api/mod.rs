mod gates;

pub use gates::*;
