//! The two servers: a page for people, and tools for an MCP client. Each reads only under its roots.

pub mod mcp;
pub mod web;
