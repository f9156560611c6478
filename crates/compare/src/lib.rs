//! Compares pictures and writes the report.
