//! Stored files of every released format.

mod editor;
