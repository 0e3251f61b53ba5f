pub mod book;
pub mod check;
pub mod cloud;
pub mod hint;
pub mod list;
pub mod patches;
pub mod record;
pub mod test;
