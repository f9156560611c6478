//! Godot 4 and 3, against the engines' pictures and verdicts.
