//! Cg and OGRE, against cgc's pictures and verdicts.
