//! Small parts that many views share.

mod call;
mod controls;
mod copyable;
mod deferred;
mod field;
mod icons;
mod marks;
mod offers;
mod outcome;
mod windowed;

pub use call::{CallLine, JudgedCall, TryLink};
pub use controls::{
    AddButton, Checkbox, FilePicker, IconButton, RemoveButton, Select, Toggle, options,
};
pub use copyable::{Copyable, Download};
pub use deferred::{Deferred, DeferredCode, Part, use_deferred_code};
pub use field::{Field, use_scratch, use_text};
pub use icons::{Icon, icon};
pub use marks::{FlatName, Hint, Name, Note, SeverityMark, code, notes};
pub use offers::{Changes, OfferCard, Offers, Pending, ToolShift};
pub use outcome::{Condition, FirstRule, Judgement, Qualified, VerdictBadge, trace};
pub use windowed::Windowed;
