# The engine finds these by comparing routes, so they have no pattern. docs/concepts/access.md says how.
rules:
  - id: access.missing-guard
    mode: access
    severity: MEDIUM
    message: >-
      A route that reads or changes stored data lacks the guard that its siblings have. Add the guard, or mark the route
      as public.
    metadata: { title: Route without its siblings' guard, cwe: [CWE-862, CWE-306], owasp: "A01:2025" }

  - id: access.ineffective-guard
    mode: access
    severity: MEDIUM
    message: >-
      A guard's decorator stands above the route's, so the function is registered before it is wrapped. Put the route's
      decorator first.
    metadata: { title: Guard that never runs, cwe: [CWE-862, CWE-306], owasp: "A01:2025" }

  - id: access.missing-owner-check
    mode: access
    severity: MEDIUM
    message: >-
      An id from the request selects a record, and nothing ties that record to the caller. Add the owner to the query, or
      check it before the record is used.
    metadata: { title: Record used without an owner check, cwe: [CWE-639, CWE-862], owasp: "A01:2025" }

  - id: access.guard-removed
    mode: access
    severity: HIGH
    message: >-
      A change takes a guard or an owner check from a route. Put it back, or accept the finding if the route is meant to
      be open.
    metadata: { title: Guard removed by a change, cwe: [CWE-862, CWE-306], owasp: "A01:2025" }

  - id: access.role-from-request
    mode: access
    severity: MEDIUM
    message: >-
      A route stores a role that the client chose, and checks no role first. Let only an administrator set it.
    metadata: { title: Role taken from the request, cwe: CWE-269, owasp: "A01:2025" }

  - id: access.open-debug-route
    mode: access
    severity: MEDIUM
    message: >-
      A route for debugging has no guard, in an application whose other routes have. Remove it, or keep it for
      administrators.
    metadata: { title: Open debug route, cwe: CWE-489, owasp: "A01:2025" }

  - id: access.unlimited-attempts
    mode: access
    severity: MEDIUM
    message: >-
      A login takes a password, and nothing in the project limits the attempts. Limit them for each account and address,
      unless a proxy does.
    metadata: { title: Login with no limit on attempts, cwe: CWE-307, owasp: "A07:2025" }

  - id: access.exposed-password
    mode: access
    severity: MEDIUM
    message: >-
      A route sends a user's whole record, with the password or its hash. Pick the fields that the client needs.
    metadata: { title: Record sent with its password, cwe: [CWE-201, CWE-200], owasp: "A01:2025" }

  - id: access.missing-csrf-defence
    mode: access
    severity: MEDIUM
    message: >-
      Routes make changes for a caller that they know by a cookie, so a form on another site can make them too. Check a
      CSRF token, or set `SameSite` on the cookie.
    metadata: { title: Cookie without a CSRF defence, cwe: CWE-352, owasp: "A01:2025" }
