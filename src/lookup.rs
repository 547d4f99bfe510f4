//! Finding the pattern that some text names.
