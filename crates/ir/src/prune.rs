//! Removes what nothing reaches.
