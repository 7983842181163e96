/// A part of the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Playground,
    Learn,
    Gates,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Playground, Self::Learn, Self::Gates];

    /// As links and drafts store it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playground => "playground",
            Self::Learn => "learn",
            Self::Gates => "gates",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name() == name)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Playground => "Playground",
            Self::Learn => "Learn",
            Self::Gates => "Gates",
        }
    }

    /// The mode that `#MODE` or `#vN.MODE.…` names.
    pub fn of_fragment(fragment: &str) -> Self {
        fragment
            .split('.')
            .take(2)
            .find_map(Self::named)
            .unwrap_or_default()
    }
}
