//! What a change opens up.
