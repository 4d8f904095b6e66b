//! The limits of a model's budget.

/// One that was reached. It is displayed as the flag that raises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("--max-tokens")]
    Tokens,
    #[error("--max-llm-calls")]
    LlmCalls,
    #[error("--max-tool-calls")]
    ToolCalls,
    #[error("--timeout")]
    Time,
}
