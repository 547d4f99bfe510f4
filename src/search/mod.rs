//! Soup search: running many random starts, and counting what they leave.
