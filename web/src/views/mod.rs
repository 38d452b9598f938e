//! The results. Each view is worked out only while it is open.

mod accepted;
mod advice;
mod builtins;
mod calls;
mod compare;
mod findings;
mod hosts;
mod matchers;
mod parts;
mod replay;
mod rules;
mod saved_calls;
mod summary;
mod tabs;
mod tool_heading;
mod tool_lines;
mod tool_panel;
mod tool_rows;
mod tools;
mod try_box;
mod versions;

pub use accepted::{Accept, AcceptedList};
pub use findings::FindingList;
pub use matchers::FiredHooks;
pub use saved_calls::SavedCalls;
pub use summary::SummaryLine;
pub use tabs::{CurrentView, OtherView, Tabs, title};
pub use tool_panel::ToolPanel;
pub use try_box::TryBox;
