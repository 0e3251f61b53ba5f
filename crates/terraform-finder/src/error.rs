/// Why there is no Terraform to run. It displays the cause, then the cure on a line of its own.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}\n{cure}")]
pub struct Error {
    pub(crate) cause: String,
    pub(crate) cure: String,
}
