//! One GPU architecture, and which GPUs run code that is built for it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Plain,
    /// `90a`: that SM alone.
    Exact,
    /// `100f`: that major version, from that minor on.
    Family,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arch {
    pub number: u32,
    pub variant: Variant,
}

impl Arch {
    pub fn plain(number: u32) -> Self {
        Self {
            number,
            variant: Variant::Plain,
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (digits, variant) = match (text.strip_suffix('a'), text.strip_suffix('f')) {
            (Some(digits), _) => (digits, Variant::Exact),
            (_, Some(digits)) => (digits, Variant::Family),
            _ => (text, Variant::Plain),
        };
        let is_number = digits.len() >= 2
            && !digits.starts_with('0')
            && digits.bytes().all(|byte| byte.is_ascii_digit());
        Some(Self {
            number: digits.parse().ok().filter(|_| is_number)?,
            variant,
        })
    }

    pub fn machine_code_runs_on(self, gpu: u32) -> bool {
        match self.variant {
            Variant::Exact => gpu == self.number,
            Variant::Plain | Variant::Family => gpu / 10 == self.number / 10 && gpu >= self.number,
        }
    }

    pub fn ptx_runs_on(self, gpu: u32) -> bool {
        match self.variant {
            Variant::Plain => gpu >= self.number,
            Variant::Exact | Variant::Family => self.machine_code_runs_on(gpu),
        }
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.variant {
            Variant::Plain => "",
            Variant::Exact => "a",
            Variant::Family => "f",
        };
        write!(f, "{}{suffix}", self.number)
    }
}
