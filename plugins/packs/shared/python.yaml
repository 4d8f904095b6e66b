# The dangerous calls of Python, and what makes a value safe for them. The `rules` and `agentic` packs both use these.
definitions:
  # A shell that is named in a list of arguments.
  python.named-shell:
    - patterns:
        - pattern-either:
            - patterns:
                - pattern: subprocess.$RUN(["$SHELL", "$FLAG", $COMMAND, ...], ...)
                - metavariable-regex: { metavariable: $SHELL, regex: '(.*/)?((ba|da|k|z)?sh|cmd|powershell|pwsh)(\.exe)?$' }
                - metavariable-regex: { metavariable: $FLAG, regex: '(?i)(-l?c|/c|-command)$' }
            # The same list, built before the call.
            - patterns:
                - pattern: subprocess.$RUN($COMMAND, ...)
                - pattern-either:
                    - pattern-inside: "def $F(...):\n  ...\n  $COMMAND.append(\"$SHELL\")\n  ..."
                    - pattern-inside: "$COMMAND = [\"$SHELL\", \"-c\", ...]\n..."
                - metavariable-regex: { metavariable: $SHELL, regex: '(.*/)?((ba|da|k|z)?sh|cmd|powershell|pwsh)(\.exe)?$' }
        - focus-metavariable: $COMMAND

  python.shell-sink:
    - specs: command-injection
    - use: python.named-shell

  # `python.shell`, `python.eval` and `python.sql` are for the rules that need a pattern, which a row cannot stand for.
  python.shell:
    - patterns:
        - pattern-either:
            - pattern: os.system($COMMAND, ...)
            - pattern: os.popen($COMMAND, ...)
            - pattern: subprocess.getoutput($COMMAND, ...)
            - pattern: subprocess.getstatusoutput($COMMAND, ...)
            - pattern: subprocess.$RUN($COMMAND, ..., shell=True, ...)
            - pattern: subprocess.$RUN(..., args=$COMMAND, shell=True, ...)
            - pattern: asyncio.create_subprocess_shell($COMMAND, ...)
            - pattern: $SSH.exec_command($COMMAND, ...)
        - focus-metavariable: $COMMAND
    - use: python.named-shell

  python.shell-quoting:
    - pattern: shlex.quote(...)
    - pattern: shlex.join(...)

  python.eval:
    - patterns:
        - pattern-either:
            - pattern: eval($CODE, ...)
            - pattern: exec($CODE, ...)
        - focus-metavariable: $CODE

  python.inline-program:
    - patterns:
        - pattern: subprocess.$RUN([$PROGRAM, "=~/^-[ce]$/", $CODE, ...], ...)
        - metavariable-regex: { metavariable: $PROGRAM, regex: '(sys\.executable|["''](.*/)?(python[\d.]*|node|ruby|perl)["''])$' }
        - focus-metavariable: $CODE

  python.not-an-option:
    - { pattern: '$VALUE.startswith("=~/^--?$/")', validates: $VALUE, when: false }
    - { pattern: '$VALUE.startswith("=~/^[\w\/]/")', validates: $VALUE }
    - { pattern: $FOLDER / $NAME, exact: true }
    - { pattern: str($PROCESS.pid), exact: true }
    - { pattern: str(pid), exact: true }
    - patterns:
        - pattern: $FILE.name
        - pattern-inside: "with tempfile.NamedTemporaryFile(...) as $FILE:\n  ..."
    # These options take the next argument as their value.
    - patterns:
        - pattern: '[..., "$OPTION", $VALUE, ...]'
        - metavariable-regex:
            metavariable: $OPTION
            regex: '(-[mobCeHip]|--?[\w-]*(name|message|file|dir|path|out|output|input|format|host|port|user|password|model|id|branch|url|type|key|token|config))$'
        - focus-metavariable: $VALUE

  python.sql:
    - patterns:
        - pattern-either:
            - patterns:
                - pattern: $DATABASE.execute($SQL, ...)
                - metavariable-regex:
                    metavariable: $DATABASE
                    regex: (?i)(?![\w.]*(use_?case|command|handler|service|task|action|tool|agent|executor|runner|schema|redis)(\(.*\))?$)
            - pattern: $DATABASE.executemany($SQL, ...)
            - pattern: $DATABASE.executescript($SQL, ...)
            - pattern: $DATABASE.exec_driver_sql($SQL, ...)
            - pattern: $MODEL.objects. ... .raw($SQL, ...)
            - pattern: $QUERY.extra(..., where=$SQL, ...)
            - pattern: $QUERY.extra(..., select=$SQL, ...)
            - pattern: django.db.models.expressions.RawSQL($SQL, ...)
            - pattern: $DATABASE.execute_sql($SQL, ...)
            - pattern: $DATABASE.fetchrow($SQL, ...)
            - pattern: $DATABASE.fetchval($SQL, ...)
            - pattern: sqlalchemy.text($SQL)
            - pattern: sqlalchemy.sql.text($SQL)
            - pattern: db.text($SQL)
            - pattern: pandas.read_sql($SQL, ...)
            - pattern: pandas.read_sql_query($SQL, ...)
        - focus-metavariable: $SQL

  python.sql-sink:
    - specs: sql-injection
    - patterns:
        - pattern-either:
            - patterns:
                - pattern: $DATABASE.execute($SQL, ...)
                - metavariable-regex:
                    metavariable: $DATABASE
                    regex: (?i)(?![\w.]*(use_?case|command|handler|service|task|action|tool|agent|executor|runner|schema|redis)(\(.*\))?$)
            - pattern: $MODEL.objects. ... .raw($SQL, ...)
            - pattern: db.text($SQL)
        - focus-metavariable: $SQL

  # A query builder binds the values that it is given.
  python.sql-binding:
    - patterns:
        - pattern-either:
            - pattern: sqlalchemy.$BUILD(...). ...
            - pattern: sqlmodel.$BUILD(...). ...
            - pattern: db.$BUILD(...). ...
        - metavariable-regex: { metavariable: $BUILD, regex: (select|insert|update|delete)$ }
      exact: true
    - patterns:
        - pattern: $STATEMENT.$BUILD(...)
        - metavariable-regex:
            metavariable: $BUILD
            regex: (where|filter|filter_by|order_by|group_by|having|outerjoin|select_from|options|distinct|subquery|limit|offset|returning|Identifier|Literal|quote_name|mogrify)$
      exact: true
    - { pattern: '$STATEMENT.values($FIRST, ...)', exact: true }
    - { pattern: '$STATEMENT.values(..., $COLUMN=$VALUE, ...)', exact: true }
    # `text` is a sink itself, so the call that runs it is not reported again.
    - { pattern: sqlalchemy.text(...), exact: true }
    - { pattern: sqlalchemy.sql.text(...), exact: true }
    - { pattern: db.text(...), exact: true }
    - patterns:
        - pattern: $STATEMENT.bindparams($...VALUES)
        - focus-metavariable: $...VALUES

  # Each character is looked up among the allowed ones.
  python.listed-characters:
    - { pattern: all($CHARACTER in $ALLOWED for $CHARACTER in $VALUE), validates: $VALUE }
    - { pattern: any($CHARACTER not in $ALLOWED for $CHARACTER in $VALUE), validates: $VALUE, when: false }
    - { pattern: set($VALUE).issubset($ALLOWED), validates: $VALUE }
    - { pattern: set($VALUE) <= $ALLOWED, validates: $VALUE }

  python.conversions:
    - { pattern: int(...), exact: true }
    - { pattern: float(...), exact: true }
    - { pattern: bool(...), exact: true }
    - { pattern: len(...), exact: true }
    - { pattern: uuid.UUID(...), exact: true }
    - { pattern: $HASH.hexdigest(), exact: true }
