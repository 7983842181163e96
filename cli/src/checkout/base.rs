//! Where a change starts.

use fanout_syntax::excerpt;

use super::remotes::BaseBranch;
use super::{Checkout, together};
use crate::git::{Commit, DEEPEN};

#[derive(clap::Args)]
pub struct BaseArgs {
    /// The change starts at its merge base with this [default: the nearest of the branch's upstream and the default branch]
    #[arg(long, value_name = "REV")]
    pub base: Option<String>,
}

pub struct ChangeBase {
    pub commit: Commit,
    /// That of the last commit. It is empty while the branch has no commit of its own.
    pub message: String,
    /// The name on GitHub of the branch that it was found on.
    pub branch: Option<String>,
    revision: String,
}

/// Why a change has no base.
pub enum NoBase {
    /// There is no repository, commit or branch to compare with.
    Absent(String),
    /// There should be one, so an answer without it would mislead.
    Unusable(String),
}

impl From<NoBase> for String {
    fn from(reason: NoBase) -> Self {
        let (NoBase::Absent(message) | NoBase::Unusable(message)) = reason;
        message
    }
}

impl ChangeBase {
    pub fn sentence(&self) -> String {
        let (commit, revision) = (self.commit.short(), &self.revision);
        format!("The base is {commit}, the merge base with {revision}.")
    }
}

impl Checkout {
    pub fn base(&self, args: &BaseArgs) -> Result<ChangeBase, NoBase> {
        let (head, candidates) = together(|| self.git.last_commit(), || self.candidates(args));
        let candidates = candidates.map_err(NoBase::Unusable)?;
        let absent =
            |why: &str| NoBase::Absent(format!("there is no base to compare with: {why}."));
        let Some((head, message)) = head else {
            let why = self.git.way_to_top().err();
            return Err(absent(
                why.as_deref().unwrap_or("the branch has no commit yet"),
            ));
        };
        let mut nearest = self.nearest(&head, &candidates);
        // Work that the default branch here has taken in is still a change to the remote's.
        if let (Some((found, commit)), Some((local, others))) = (&nearest, candidates.split_last())
            && *commit == head
            && found.name == local.branch
            && !others.is_empty()
        {
            nearest = self.nearest(&head, others).or(nearest);
        }
        if let Some((found, commit)) = nearest {
            return Ok(ChangeBase {
                message: if commit == head {
                    String::new()
                } else {
                    message
                },
                commit,
                branch: Some(found.branch.clone()).filter(|branch| !branch.is_empty()),
                revision: found.name.clone(),
            });
        }
        Err(match candidates.first() {
            _ if self.git.is_shallow() => NoBase::Unusable(format!(
                "this shallow clone does not reach the base of the change. {DEEPEN}"
            )),
            Some(first) => NoBase::Unusable(format!(
                "HEAD and {} share no history. Name the base with --base.",
                excerpt(&first.name)
            )),
            None => absent("git knows no default branch. Name one with --base"),
        })
    }

    fn candidates(&self, args: &BaseArgs) -> Result<Vec<BaseBranch>, String> {
        let Some(name) = args.base.clone() else {
            return Ok(self.remotes().base_branches(&self.git));
        };
        let tip = self.git.named_commit(&name)?;
        let branch = self.remotes().branch_named(&name).unwrap_or_default();
        Ok(vec![BaseBranch { name, branch, tip }])
    }

    /// The merge base nearest to `head`, and the first of the branches that has it.
    fn nearest<'a>(
        &self,
        head: &Commit,
        branches: &'a [BaseBranch],
    ) -> Option<(&'a BaseBranch, Commit)> {
        let tips: Vec<_> = branches.iter().map(|branch| &branch.tip).collect();
        let nearest = self.git.merge_base(head, &tips)?;
        let is_alone = tips.iter().all(|tip| *tip == tips[0]);
        let has_it = |branch: &&BaseBranch| {
            is_alone
                || branch.tip == nearest
                || self.git.merge_base(head, &[&branch.tip]).as_ref() == Some(&nearest)
        };
        Some((branches.iter().find(has_it)?, nearest))
    }
}
