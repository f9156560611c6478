//! Adapters, workers and the explanation of a difference.
