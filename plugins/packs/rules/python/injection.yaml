rules:
  - id: python.command-injection
    languages: [python]
    severity: CRITICAL
    message: >-
      Request data reaches a shell, or names the program that is run, so a client can run commands. Pass a fixed
      program and its arguments as a list, without `shell=True`.
    metadata:
      title: Command injection
      cwe: CWE-78
      owasp: A05:2025
      flawed:
        - |
          import subprocess as sp
          @app.route("/ping/<host>")
          def ping(host):
              sp.run("ping -c1 " + host, shell=True)
        - |
          import subprocess
          from flask import request
          subprocess.run(["/bin/sh", "-c", "ping " + request.args["host"]])
        - |
          import os
          @app.get("/items/{name}")
          def item(name: str):
              os.system(f"show {name}")
        - |
          import os
          import tornado.web
          class Lookup(tornado.web.RequestHandler):
              def get(self, name):
                  os.system("host " + name)
        - |
          import os
          from http.server import BaseHTTPRequestHandler
          class Handler(BaseHTTPRequestHandler):
              def do_GET(self):
                  os.system("ls " + self.path)
        - |
          import os
          from django.http import HttpResponse
          def lookup(request, name):
              os.system("host " + name)
              return HttpResponse("done")
      safe:
        - |
          import os, shlex, subprocess
          @app.route("/ping/<host>")
          def ping(host):
              subprocess.run(["ping", "-c1", host])
              os.system("ping -c1 " + shlex.quote(host))
        - |
          import os
          @app.route("/job/<int:number>")
          def job(number):
              os.system(f"job {number}")
        - |
          import os
          from fastapi import Depends
          @app.get("/items")
          def items(limit: int, table=Depends(dict)):
              os.system(f"show {table} {limit}")
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
      - specs: stored
      - specs: queue
      - { specs: library, built: true }
    pattern-sinks:
      - use: python.shell-sink
      - patterns:
          - pattern-either:
              - pattern: subprocess.$RUN([$PROGRAM, ...], ...)
              - pattern: subprocess.$RUN($PROGRAM.split(...), ...)
              - pattern: subprocess.$RUN(shlex.split($PROGRAM), ...)
              - pattern: asyncio.create_subprocess_exec($PROGRAM, ...)
          - pattern-not: subprocess.$RUN(shlex.split(f"..."), ...)
          - pattern-not: asyncio.create_subprocess_exec(*$ARGUMENTS, ...)
          - focus-metavariable: $PROGRAM
    pattern-sanitizers:
      - use: python.harmless
      - use: python.listed-characters

  - id: python.argument-injection
    languages: [python]
    severity: HIGH
    message: >-
      Request data is a whole argument of a program, which reads it as an option if it starts with a dash. Put `--`
      before it, or refuse values that start with `-`.
    metadata:
      title: Argument injection
      cwe: CWE-88
      yields-to: python.command-injection
      owasp: A05:2025
      confidence: medium
      flawed:
        - |
          import subprocess
          from flask import request
          subprocess.run(["git", "ls-remote", request.args["remote"]])
      safe:
        - |
          import subprocess
          from flask import request
          subprocess.run(["git", "ls-remote", "--", request.args["remote"]])
          subprocess.run(["git", "commit", "-m", request.args["note"]])
          subprocess.run(["git", "log", "--author=" + request.args["name"]])
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
      - specs: stored
      - specs: queue
      - specs: library
    pattern-sinks:
      - specs: argument-injection
    pattern-sanitizers:
      - use: python.harmless
      - use: python.not-an-option

  - id: python.code-injection
    languages: [python]
    severity: CRITICAL
    message: >-
      Request data is run as Python code. Parse it as data instead, with `json.loads` or `ast.literal_eval`.
    metadata:
      title: Code injection
      cwe: CWE-94
      owasp: A05:2025
      flawed:
        - |
          from flask import request
          eval(request.form["sum"])
        - |
          async def calculate(request):
              data = await request.post()
              exec(data["program"])
        - |
          from flask import request
          subprocess.run([sys.executable, "-c", "import " + request.args["name"]])
      safe:
        - |
          from flask import request
          subprocess.run([sys.executable, "-c", "import sys; print(sys.argv[1])", request.args["name"]])
        - |
          from flask import request
          eval("total + 1", {"total": request.form["sum"]})
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
      - specs: stored
      - specs: queue
    pattern-sinks:
      - specs: code-injection
      - use: python.inline-program
    pattern-sanitizers:
      - use: python.harmless

  - id: python.unsafe-reflection
    languages: [python]
    severity: MEDIUM
    message: >-
      Request data names the module that is imported or the function that is called, so a client can reach code that
      was never meant for it. Look the name up in a dictionary of the allowed ones.
    metadata:
      title: Request chooses the code that is called
      cwe: CWE-470
      owasp: A05:2025
      confidence: medium
      flawed:
        - |
          from flask import request
          getattr(actions, request.args["action"])()
      safe:
        - |
          from flask import request
          ACTIONS[request.args["action"]]()
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
    pattern-sinks:
      - patterns:
          - pattern-either:
              - patterns:
                  - pattern: __import__($NAME, ...)
                  # A call of the loader needs no word, so without this every file would be parsed.
                  - file-regex: '__import__'
              - pattern: getattr($OBJECT, $NAME)(...)
              - pattern: globals()[$NAME]
          - focus-metavariable: $NAME
    pattern-sanitizers:
      - use: python.harmless

  - id: python.class-pollution
    languages: [python]
    severity: HIGH
    message: >-
      Request data chooses a path of attributes to set, and one through `__class__` or `__globals__` changes the whole
      program. Check each name against a list of the allowed ones.
    metadata:
      title: Class pollution
      cwe: CWE-915
      owasp: A08:2025
      confidence: medium
      flawed:
        - |
          import pydash
          from flask import request
          pydash.set_(profile, request.json["path"], request.json["value"])
        - |
          from flask import request
          def merge(changes, target):
              for key, value in changes.items():
                  if isinstance(value, dict):
                      merge(value, getattr(target, key))
                  else:
                      setattr(target, key, value)
          merge(request.json, profile)
      safe:
        - |
          import pydash
          from flask import request
          pydash.set_(profile, "address.city", request.json["value"])
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
      - specs: library
    pattern-sinks:
      - specs: class-pollution
      - patterns:
          - pattern: setattr($TARGET, $KEY, ...)
          - pattern-either:
              - pattern-inside: "def $MERGE(...):\n  ...\n  $MERGE(..., getattr($TARGET, $KEY, ...), ...)\n  ..."
              - pattern-inside: "for $PART in $PARTS:\n  ...\n  $TARGET = getattr($TARGET, $PART, ...)\n  ...\n..."
          - focus-metavariable: $KEY
    pattern-sanitizers:
      - use: python.harmless
      - { pattern: '$KEY.startswith("=~/^__?$/")', validates: $KEY, when: false }

  - id: python.template-injection
    languages: [python]
    severity: CRITICAL
    message: >-
      Request data becomes the source of a template, which can run code. Keep the template fixed, and pass the data
      as one of its variables.
    metadata:
      title: Template injection
      cwe: CWE-1336
      owasp: A05:2025
      flawed:
        - |
          from flask import render_template_string, request
          render_template_string("Hello " + request.args["name"])
      safe:
        - |
          from flask import render_template_string, request
          render_template_string("Hello {{ name }}", name=request.args["name"])
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
      - specs: stored
      - specs: queue
      - specs: library
    pattern-sinks:
      - use: python.template
    pattern-sanitizers:
      - use: python.harmless

  - id: python.header-injection
    languages: [python]
    severity: MEDIUM
    message: >-
      Request data is written into a response header by a server that lets line breaks through, so a client can add
      headers or a body of its own. Remove `\r` and `\n`, or percent-encode the value.
    metadata:
      title: Header injection
      cwe: CWE-113
      owasp: A05:2025
      flawed:
        - |
          from http.server import BaseHTTPRequestHandler
          class Handler(BaseHTTPRequestHandler):
              def do_GET(self):
                  self.send_header("Content-Language", unquote(self.path[1:]))
      safe:
        - |
          from http.server import BaseHTTPRequestHandler
          from urllib.parse import quote
          class Handler(BaseHTTPRequestHandler):
              def do_GET(self):
                  self.send_header("X-Page", quote(self.path))
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
    # Flask, Django, Tornado and aiohttp refuse line breaks themselves.
    pattern-sinks:
      - pattern: self.send_header(...)
      - patterns:
          - pattern: start_response($STATUS, $HEADERS)
          - focus-metavariable: $HEADERS
    pattern-sanitizers:
      - use: python.harmless
      - use: python.url-quoting
      - use: python.single-line

  - id: python.log-injection
    languages: [python]
    severity: LOW
    message: >-
      Request data is logged as it came, so a client can forge entries with a line break. Log its `repr`, with `%r`
      or `!r`, or remove `\r` and `\n`.
    metadata:
      title: Log injection
      cwe: CWE-117
      owasp: A09:2025
      confidence: low
      flawed:
        - |
          import logging
          from flask import request
          logging.warning("No such user: %s", request.form["user"])
      safe:
        - |
          import logging
          from flask import request
          logging.warning("No such user: %r", request.form["user"])
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request-input
    pattern-sinks:
      - patterns:
          - pattern-either:
              - use: python.log
          - pattern-not-regex: '%r|!r\}'
          - focus-metavariable: $ENTRY
    pattern-sanitizers:
      - use: python.harmless
      - use: python.url-quoting
      - use: python.single-line
      - pattern: repr(...)
      - pattern: json.dumps(...)

  - id: python.regex-injection
    languages: [python]
    severity: MEDIUM
    message: >-
      Request data becomes a regular expression, so a client can send one that takes hours to match. Pass it through
      `re.escape`.
    metadata:
      title: Request data used as a regular expression
      cwe: CWE-1333
      owasp: A05:2025
      flawed:
        - |
          import re
          from flask import request
          re.search(request.args["q"], text)
      safe:
        - |
          import re
          from flask import request
          re.search(re.escape(request.args["q"]), text)
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
    pattern-sinks:
      - specs: regex-injection
    pattern-sanitizers:
      - use: python.harmless

  - id: python.polynomial-regex
    languages: [python]
    severity: MEDIUM
    message: >-
      Request data meets an expression that can scan the same text over and over, so a long crafted value can take
      minutes. Limit the value's length, or keep neighbouring repetitions from matching the same characters.
    metadata:
      title: Slow regular expression on long input
      cwe: CWE-1333
      owasp: A06:2025
      confidence: medium
      flawed:
        - |
          import re
          from flask import request
          PAIR = re.compile(r"^\s*(.*)\s*=\s*(.*)$")
          def parse():
              return PAIR.match(request.form["line"])
      safe:
        - |
          import re
          from flask import request
          def parse():
              return re.match(r"(\w+)=(\w+)", request.form["line"])
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
      - specs: library
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: re.$MATCH("$REGEX", $TEXT)
              - pattern: re.$MATCH("$REGEX", $TEXT, flags=$FLAGS)
              - pattern: re.sub("$REGEX", $NEW, $TEXT, ...)
              - patterns:
                  - pattern-inside: "$COMPILED = re.compile(\"$REGEX\", ...)\n..."
                  - pattern-either:
                      - pattern: $COMPILED.$MATCH($TEXT)
                      - pattern: $COMPILED.sub($NEW, $TEXT)
          # One repetition alone is slow only on text that is far longer than most.
          - metavariable-regex: { metavariable: $REGEX, regex: '(?s).*(\.|\\[sS]|\[\^[^\]]*\])[*+]\??[()?:]*(\.|\\[sS]|\[\^[^\]]*\])[*+]' }
          - metavariable-analysis: { metavariable: $REGEX, analyzer: redos-polynomial }
          - focus-metavariable: $TEXT
    pattern-sanitizers:
      - use: python.harmless
      - { pattern: '$TEXT[:$LIMIT]', exact: true }
      - { pattern: len($TEXT) > $LIMIT, validates: $TEXT, when: false }

  - id: python.unbounded-allocation
    languages: [python]
    severity: MEDIUM
    message: >-
      A number from the request sets the length of a loop or a buffer, so a client can use up the server's memory or
      time. Cap it with `min`, or refuse large values.
    metadata:
      title: Request chooses how much is allocated
      cwe: CWE-770
      owasp: A06:2025
      confidence: medium
      flawed:
        - |
          from flask import request
          rows = [make_row() for _ in range(int(request.args["count"]))]
      safe:
        - |
          from flask import request
          rows = [make_row() for _ in range(min(int(request.args["count"]), 100))]
    mode: taint
    options: { taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: python.request
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: range(int($SIZE))
              - pattern: bytearray(int($SIZE))
              - pattern: os.urandom(int($SIZE))
          - focus-metavariable: $SIZE
    pattern-sanitizers:
      - pattern: min(...)
      - pattern: len(...)
      - { pattern: int($SIZE) > $LIMIT, validates: $SIZE, when: false }
      - { pattern: int($SIZE) <= $LIMIT, validates: $SIZE }
      - { pattern: int($SIZE) < $LIMIT, validates: $SIZE }
