//! A command line, cut into the simple commands that it runs.

/// One word of a simple command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    /// Without its quotes and escapes.
    pub text: String,
    /// It holds a variable or a substitution, so its value is not known.
    pub expands: bool,
    /// It holds `*`, `?` or `[` outside quotes.
    pub is_glob: bool,
}
