//! Sentences and labels. A tone always comes with its own icon, never as colour alone.

use fanout_syntax::{Severity, Verdict};
use yew::prelude::*;

use super::Icon;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Info,
    Ok,
    Warning,
    Error,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }

    pub fn icon(self) -> Html {
        let (Icon(path), class) = match self {
            Self::Info => (Icon::INFO, "icon tone-info"),
            Self::Ok => (Icon::OK, "icon tone-ok"),
            Self::Warning => (Icon::WARNING, "icon tone-warning"),
            Self::Error => (Icon::ERROR, "icon tone-error"),
        };
        html! { <svg {class} viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
    }
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Note => Self::Info,
        }
    }
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Ok,
            Verdict::Unknown => Self::Warning,
            Verdict::Rejected => Self::Error,
        }
    }
}

/// Code of up to this many bytes is never broken across lines, as `--flag` would be after its dashes.
const SHORT_CODE: usize = 24;

/// A sentence of the core's, with its `quoted` parts set as code.
pub fn prose(text: &str) -> Html {
    let parts = text.split('`').enumerate();
    parts
        .map(|(index, part)| match index % 2 {
            0 => Html::from(part),
            _ => html! { <code class={classes!("quoted", (part.len() <= SHORT_CODE).then_some("whole"))}>{part}</code> },
        })
        .collect()
}

pub fn notice(tone: Tone, content: Html) -> Html {
    let role = (tone == Tone::Error).then_some("alert");
    html! { <div class={classes!("notice", tone.class())} {role}>{tone.icon()}<div>{content}</div></div> }
}

pub fn badge(tone: Tone, text: &str) -> Html {
    html! { <span class={classes!("badge", tone.class())}>{tone.icon()}{text}</span> }
}

/// What stands in a view that has nothing to show: why not, and what to do.
pub fn empty(title: &str, advice: &str) -> Html {
    html! { <div class="empty"><p class="strong">{title}</p><p class="muted">{prose(advice)}</p></div> }
}
