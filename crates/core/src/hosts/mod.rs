//! How other agents name the same tools.
