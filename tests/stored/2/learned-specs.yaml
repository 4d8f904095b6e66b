# Proposed by openai-compatible/scripted. Check each row against the code, and delete any that is wrong:
# a wrong sanitizer or guard hides real flaws. Each row's effect is with the rows above it in use.
specs:

  # It returns what a client sent.
  # See jobs.py:6: acme_bus.receive()
  # Adds python.ssrf (high) at jobs.py:6
  - { call: "acme_bus.receive", language: "python", source: "remote" }
