//! Splits source into words, and matches phrases in them. It holds no detection rules.

pub mod address;
pub mod fold;
pub mod layout;
pub mod lexicon;
pub mod literal;
pub mod phrase;
pub mod words;
