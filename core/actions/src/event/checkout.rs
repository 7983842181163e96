//! What a checkout knows of a change, which stands in for whatever the user does not give.

use std::rc::Rc;

use crate::changed_file::ChangedFile;

#[derive(Clone, Debug, Default)]
pub struct CheckoutFacts {
    /// `OWNER/NAME`.
    pub repository: Option<String>,
    /// The branch that holds the change.
    pub head_branch: Option<String>,
    /// The branch that the change goes into, if it is not the default one.
    pub base_branch: Option<String>,
    /// That of the head commit.
    pub message: Option<String>,
    pub files: Option<Rc<[ChangedFile]>>,
    /// A bot copies each pull request to the branch `pull-request/N`.
    pub copies_pull_requests: bool,
}
