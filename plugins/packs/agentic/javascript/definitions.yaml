# The sinks and sanitizers that matter for a model's values, beside those that matter for a client's.
definitions:
  # A helper is taken at its word, if its name says that it checks where a path leads.
  javascript.path-check:
    - patterns:
        - pattern: $CHECK(...)
        - metavariable-regex: { metavariable: $CHECK, regex: '([\w.]+\.)?(validate|ensure|safe|sanitize|confine)\w*Path$' }

  # Numbers, and what a model's value only selected: a stored record.
  javascript.unsteered:
    - use: javascript.conversions
    - use: javascript.records
