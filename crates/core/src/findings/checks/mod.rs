//! One file for each code, with its check, its fixes and its explanation.

pub mod setting_misplaced;
pub mod settings_file_ignored;
