# The dangerous calls of JavaScript and TypeScript, and what makes a value safe for them. The `rules` and `agentic`
# packs both use these.
definitions:
  javascript.shell:
    - specs: command-injection
    - use: javascript.shell-program

  # The arguments show what the call does, so a package's runner or a promisified one counts too.
  javascript.shell-program:
    - patterns:
        - pattern: $RUN("$SHELL", [..., "$FLAG", $COMMAND, ...], ...)
        - metavariable-regex: { metavariable: $SHELL, regex: '(.*/)?((ba|da|k|z)?sh|cmd|powershell|pwsh)(\.exe)?$' }
        - metavariable-regex: { metavariable: $FLAG, regex: '(?i)(-l?c|/c|-command)$' }
        - focus-metavariable: $COMMAND

  # The programs that have options which run a command or write a file.
  javascript.powerful-arguments:
    - patterns:
        - pattern-either:
            - pattern: child_process.$RUN("$PROGRAM", $ARGUMENTS, ...)
            - pattern: execa("$PROGRAM", $ARGUMENTS, ...)
            - pattern: execa.$RUN("$PROGRAM", $ARGUMENTS, ...)
        - metavariable-regex: { metavariable: $PROGRAM, regex: '(.*/)?(git|hg|svn|ssh|scp|rsync|curl|wget|tar|zip|find|rg|sed|awk|sendmail|nmap)$' }
        - focus-metavariable: $ARGUMENTS

  javascript.shell-quoting:
    - patterns:
        - pattern: $QUOTE(...)
        - metavariable-regex: { metavariable: $QUOTE, regex: '(?i)([\w.]*\.)?((shell|sh)_?(escape|quote)\w*|(escape|quote)_?(shell|arg)\w*)$' }
    - patterns:
        - pattern: $TEXT.$REPLACE($QUOTE, $ESCAPED)
        - metavariable-regex: { metavariable: $REPLACE, regex: replace }
        - metavariable-regex: { metavariable: $QUOTE, regex: '/''/g$|"''"$' }
        - metavariable-regex: { metavariable: $ESCAPED, regex: '.\\?''(\\|")' }

  javascript.eval:
    - specs: code-injection

  javascript.code:
    - use: javascript.eval
    - patterns:
        - pattern: $RUN("$INTERPRETER", ["$FLAG", $CODE, ...], ...)
        - metavariable-regex: { metavariable: $INTERPRETER, regex: '(.*/)?(python[\d.]*|node|ruby|perl)(\.exe)?$' }
        - metavariable-regex: { metavariable: $FLAG, regex: '(-[ce]|--eval)$' }
        - focus-metavariable: $CODE

  javascript.sql:
    - specs: sql-injection
    - use: javascript.sql-by-name

  javascript.sql-by-name:
    - patterns:
        - pattern-either:
            - pattern: $DATABASE.query($SQL, ...)
            - pattern: $DATABASE.execute($SQL, ...)
            - pattern: $DATABASE.prepare($SQL, ...)
            - pattern: $DATABASE.exec($SQL, ...)
            - pattern: $DATABASE.all($SQL, ...)
            - pattern: $DATABASE.run($SQL, ...)
            - pattern: $DATABASE.raw($SQL, ...)
            - pattern: $DATABASE.literal($SQL)
        # These methods have common names, so a receiver of no known type must look like a database.
        - metavariable-regex:
            metavariable: $DATABASE
            regex: '(?i)(.*\.)?\w*(db|database|conn|connection|pool|sequelize|knex|sql|sqlite|pg|pgclient|trx|datasource|entitymanager|queryrunner|repository)$|client$'
        - pattern-not: $DATABASE.$METHOD({...}, ...)
        - focus-metavariable: $SQL

  # A tagged template binds its values, and a driver's `escape` quotes them.
  javascript.sql-binding:
    - pattern: sql(`...`)
    - { pattern: $DATABASE.prepare(...).bind(...), exact: true }
    - pattern: $DRIVER.escape(...)
    - pattern: $DRIVER.escapeId(...)
    - pattern: $DRIVER.escapeIdentifier(...)
    - pattern: $DRIVER.escapeLiteral(...)
    # Doubling the quotes in a value keeps it between them.
    - patterns:
        - pattern: $TEXT.replace($QUOTE, $DOUBLED)
        - metavariable-regex: { metavariable: $QUOTE, regex: '/["''`]/g$' }
        - metavariable-regex: { metavariable: $DOUBLED, regex: '.(""|''''|``).$' }

  javascript.numbers:
    - pattern: parseInt(...)
    - pattern: parseFloat(...)
    - pattern: Number(...)
    - pattern: Boolean(...)
    - pattern: $VALUE.length

  javascript.conversions:
    - use: javascript.numbers
    # A key of a constant table. `__proto__` passes some of these tests, so rules about prototypes do not use them.
    - patterns:
        - pattern-either:
            - pattern: $KEY in $TABLE
            - pattern: Object.hasOwn($TABLE, $KEY)
            - pattern: $TABLE.hasOwnProperty($KEY)
            - pattern: Object.prototype.hasOwnProperty.call($TABLE, $KEY)
            - pattern: $TABLE[$KEY]
        - metavariable-regex: { metavariable: $TABLE, regex: '([\w.]+\.)?([A-Z][A-Z_\d]+|(allowed|valid|known|supported)[A-Z]\w*)$' }
      validates: $KEY
      when: true
    # A key only picks from a constant map.
    - patterns:
        - pattern: $TABLE.get($KEY)
        - metavariable-regex: { metavariable: $TABLE, regex: '[A-Z][A-Z_\d]+$' }
        - focus-metavariable: $KEY
    # What is found is an item of the list.
    - patterns:
        - pattern-either:
            - pattern: $LIST.find(($ITEM) => $ITEM === $WANTED)
            - pattern: $LIST.find(($ITEM) => $WANTED === $ITEM)
        - metavariable-regex: { metavariable: $LIST, regex: '[A-Z][A-Z_\d]+$|\[(\s*["''][^"'']*["''],?)+\s*\]$' }
    # A helper checks it against whichever schema it is given, if any.
    - patterns:
        - file-regex: '\.(safeP|p)arse(Async)?\('
        - pattern-inside: |
            function (..., $SCHEMA, ...) {
              ...
              if ($SCHEMA) { ... <... $SCHEMA.$PARSE(<... $DATA ...>) ...>; ... }
              ...
            }
        - metavariable-regex: { metavariable: $PARSE, regex: '(safeP|p)arse(Async)?$' }
        - pattern: $DATA
      partial: true
