//! Small parts that many views share.

mod controls;
mod copyable;
mod icons;
mod marks;
mod offers;
mod windowed;

pub use controls::{Options, labelled, options_of};
pub use icons::{Icon, icon};
pub use marks::{change, flattened, hint, note, notes, severity, tag, verdict};
pub use offers::{pending, section, working};
