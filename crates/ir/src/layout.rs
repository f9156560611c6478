//! Where the members of a buffer lie, by std140 and std430.
