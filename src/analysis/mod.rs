//! What a pattern does.
