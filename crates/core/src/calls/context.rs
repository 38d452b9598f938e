//! The circumstances of one call.

use super::FileRules;
use crate::scenario::{Folders, Mode};
use crate::version::Version;

#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub version: Version,
    pub mode: Mode,
    pub folders: &'a Folders,
    /// The current folder.
    pub folder: &'a str,
    pub files: &'a FileRules,
}
