//! Reads the files that people have into a scenario.
