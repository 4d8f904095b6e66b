//! The `deps` plugin.
