//! Timing the engines.
