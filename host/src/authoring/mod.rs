//! Makes a plugin's project, and builds it into a component.

mod javascript;
mod language;
mod project;
mod python;
mod rust;
mod scaffold;
mod tool;
mod wit;

pub use self::language::Language;
pub use self::project::Project;
pub use self::scaffold::create;
