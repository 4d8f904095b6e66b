# The sinks and sanitizers that matter for a model's values, beside those that matter for a client's.
definitions:
  python.command:
    - use: python.shell-sink
    # With no shell, the model still chooses the program.
    - patterns:
        - pattern-either:
            - pattern: subprocess.$RUN(shlex.split($COMMAND), ...)
            - pattern: subprocess.$RUN($COMMAND.split(...), ...)
            - pattern: subprocess.$RUN([$COMMAND, ...], ...)
            - pattern: asyncio.create_subprocess_exec(*shlex.split($COMMAND), ...)
        - metavariable-regex: { metavariable: $COMMAND, regex: '[\w.]+$' }
        - focus-metavariable: $COMMAND

  python.code:
    - specs: code-injection
    - use: python.inline-program
    - patterns:
        - pattern-either:
            - patterns:
                - pattern: subprocess.$RUN([$PROGRAM, $CODE], ...)
                - metavariable-regex: { metavariable: $PROGRAM, regex: '(sys\.executable|["''](python3?|node|ruby|perl)["''])$' }
            - patterns:
                - pattern: $REPL.run($CODE, ...)
                - pattern-inside: "$REPL = PythonREPL(...)\n..."
            - pattern: PythonREPL(...).run($CODE, ...)
        - focus-metavariable: $CODE

  python.written-file:
    - { pattern: '$FILE.write($TEXT)', from: $TEXT, to: $FILE }

  python.query:
    - use: python.sql-sink
    - patterns:
        - pattern-either:
            - pattern: db.run($SQL, ...)
            - pattern: spark.sql($SQL, ...)
        - focus-metavariable: $SQL

  python.page:
    - use: python.html
    - patterns:
        - pattern-either:
            - pattern: $PAGE.$SHOW($BODY, ..., unsafe_allow_html=True, ...)
            - pattern: gradio.HTML($BODY, ...)
        - focus-metavariable: $BODY

  python.path-check:
    # This raises unless the path lies in the folder.
    - patterns:
        - pattern: $PATH.relative_to(...)
        - focus-metavariable: $PATH
      by-side-effect: true
    # A helper is taken at its word, if its name says that it checks where a path leads.
    - patterns:
        - pattern: $CHECK(..., $PATH, ...)
        - metavariable-regex: { metavariable: $CHECK, regex: '([\w.]+\.)?_?(validate|check|ensure|assert|safe|sanitize|confine)\w*_(path|file|filename|dir|directory)$' }
        - focus-metavariable: $PATH
      by-side-effect: true
    - patterns:
        - pattern: $CHECK(..., $PATH, ...)
        - metavariable-regex: { metavariable: $CHECK, regex: '([\w.]+\.)?_?is_\w*(safe|allowed|within|inside|under)\w*$' }
      validates: $PATH

  # Numbers, and what a model's value only selected or asked for: a stored record, or another service's answer.
  python.unsteered:
    - use: python.harmless
    - patterns:
        - pattern: $CLIENT.$SEND(...)
        - metavariable-regex: { metavariable: $CLIENT, regex: (requests|httpx)$ }
      exact: true
