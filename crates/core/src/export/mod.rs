//! Gives files back, and writes a scenario in other forms.
