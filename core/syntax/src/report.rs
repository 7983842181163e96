//! What every serialised result shares, whichever crate builds it.

/// The version that each report carries. A release may add fields and values without raising it.
pub const VERSION: u32 = 1;

/// Gives each struct what every report has: serialisation, a TypeScript type, and room to grow.
#[macro_export]
macro_rules! reports {
    ($($item:item)*) => {
        $(
            #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
            #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
            #[non_exhaustive]
            $item
        )*
    };
}

/// An enum of a report, with the name that it has in JSON and on screen.
#[macro_export]
macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        pub enum $name {
            $($(#[$about])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    };
}
