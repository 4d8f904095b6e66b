//! Makes a plugin's project, and builds it into a component.

mod project;
mod scaffold;

pub use self::project::Project;
pub use self::scaffold::create;
