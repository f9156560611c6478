//! A frame as plain data, and the trait of backends that draw it.
