rules:
  - id: javascript.insecure-cookie
    languages: [javascript]
    severity: LOW
    message: >-
      Without `secure` this cookie travels over plain HTTP, and without `httpOnly` a script can read it. Set both,
      and `sameSite`.
    metadata:
      title: Session cookie without its protections
      cwe: CWE-614
      owasp: A02:2025
      flawed:
        - |
          res.cookie("token", token);
        - |
          import session from "express-session";
          app.use(session({ secret }));
      safe:
        - |
          res.cookie("token", token, { httpOnly: true, secure: true });
          res.cookie("theme", "dark");
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.cookie($NAME, $VALUE, ...)
              - pattern: $RESPONSE.setCookie($NAME, $VALUE, ...)
          - metavariable-regex: { metavariable: $RESPONSE, regex: (res|resp|response|reply|ctx|ctx\.(response|res))\b }
          - metavariable-regex: { metavariable: $NAME, regex: '(?i)(?!.*[cx]srf).*(token|session|auth|jwt|sid)' }
          - pattern-either:
              - pattern: $RESPONSE.$SET($NAME, $VALUE)
              - patterns:
                  - pattern: $RESPONSE.$SET($NAME, $VALUE, {...})
                  - pattern-not: '$RESPONSE.$SET($NAME, $VALUE, {httpOnly: true, secure: $SECURE})'
                  - pattern-not: $RESPONSE.$SET($NAME, $VALUE, {...$OPTIONS})
              - pattern: '$RESPONSE.$SET($NAME, $VALUE, {secure: false})'
      - patterns:
          - pattern: require("express-session")({...})
          - pattern-not: '$SESSION({cookie: $COOKIE})'
      - pattern: 'cookie: {secure: false}'
      - pattern: 'cookie: {httpOnly: false}'

  - id: javascript.cors-with-credentials
    languages: [javascript]
    severity: MEDIUM
    message: >-
      Every origin is allowed together with credentials, so any site can act as a signed-in visitor and read the
      answers. List the origins that you trust.
    metadata:
      title: Any site may read signed-in responses
      cwe: CWE-942
      owasp: A02:2025
      flawed:
        - |
          app.use(cors({ origin: true, credentials: true }));
        - |
          app.post("/", async (req, res) => {
            res.setHeader("Access-Control-Allow-Origin", req.headers.origin);
            res.setHeader("Access-Control-Allow-Credentials", "true");
          });
      safe:
        - |
          app.use(cors({ origin: ["https://example.com"], credentials: true }));
    pattern-either:
      - pattern: '{origin: true, credentials: true}'
      - patterns:
          - pattern: |
              res.$SET("Access-Control-Allow-Origin", req.headers.origin);
              ...
              res.$SET("Access-Control-Allow-Credentials", ...);
          - pattern-not-inside: if (<... req.headers.origin ...>) { ... }

  - id: javascript.cors-any-origin
    languages: [javascript]
    severity: LOW
    message: >-
      Any site can read these responses through its visitors, even on a private network. Unless the data is public,
      list the origins that you trust.
    metadata:
      title: Any site may read responses
      cwe: CWE-942
      yields-to: javascript.cors-with-credentials
      owasp: A02:2025
      flawed:
        - |
          import cors from "cors";
          app.use(cors());
      safe:
        - |
          import cors from "cors";
          app.use(cors({ origin: "https://example.com" }));
    pattern-either:
      - pattern: $APP.use(cors())
      - pattern: 'cors({origin: "*"})'
      - pattern: $APP.enableCors()

  - id: javascript.csrf-protection-off
    languages: [javascript]
    severity: MEDIUM
    message: >-
      With this check off, another site can submit requests with a visitor's cookies. Leave it on, and exempt only
      routes that use no cookies.
    metadata:
      title: CSRF protection switched off
      cwe: CWE-352
      owasp: A01:2025
      flawed:
        - |
          app.use(lusca({ csrf: false }));
        - |
          app.use(csrf({ ignoreMethods: ["GET", "POST"] }));
      safe:
        - |
          app.use(lusca({ csrf: true }));
    pattern-either:
      - pattern: 'csrf: false'
      - pattern: 'csrfPrevention: false'
      - pattern: 'checkOrigin: false'
      - pattern: 'ignoreMethods: [..., "POST", ...]'

  - id: javascript.csrf-protection-missing
    languages: [javascript]
    severity: LOW
    message: >-
      This application keeps sessions in cookies, but sets no `sameSite` and names no CSRF middleware here, so
      another site may be able to submit its forms. Add one of them.
    metadata:
      title: Cookie sessions with no CSRF defence
      yields-to: access.missing-csrf-defence
      cwe: CWE-352
      owasp: A01:2025
      confidence: medium
      flawed:
        - |
          import session from "express-session";
          app.use(session({ secret }));
      safe:
        - |
          import session from "express-session";
          app.use(session({ secret }));
          app.use(csrf());
    patterns:
      - pattern: $APP.use(require("express-session")({...}))
      - pattern-not: '$APP.use($SESSION({cookie: {sameSite: $POLICY}}))'
      - pattern-not-inside: |
          $APP.use(...);
          ...
          $APP.use(csrf(...));
      - pattern-not-inside: |
          $APP.use(...);
          ...
          $APP.use(csurf(...));
      - pattern-not-inside: |
          $APP.use(...);
          ...
          $APP.use(<... lusca ...>);
      - pattern-not-inside: |
          $APP.use(...);
          ...
          $APP.use(csrfProtection);
      - pattern-not-inside: |
          $APP.use(...);
          ...
          $APP.use(doubleCsrfProtection);

  - id: javascript.debug-handler
    languages: [javascript]
    severity: MEDIUM
    message: >-
      `errorhandler` sends stack traces and paths to every client. Install it only in development.
    metadata:
      title: Development error pages always on
      cwe: CWE-489
      owasp: A02:2025
      flawed:
        - |
          import errorhandler from "errorhandler";
          app.use(errorhandler());
      safe:
        - |
          import errorhandler from "errorhandler";
          if (app.get("env") === "development") {
            app.use(errorhandler());
          }
    patterns:
      - pattern: $APP.use(errorhandler(...))
      - pattern-not-inside: if (...) { ... }

  - id: javascript.directory-listing
    languages: [javascript]
    severity: MEDIUM
    message: >-
      Clients can list this folder and find every file in it. Serve files by name only, and keep private ones
      outside it.
    metadata:
      title: Directory listing
      cwe: CWE-548
      owasp: A01:2025
      flawed:
        - |
          import serveIndex from "serve-index";
          app.use("/files", serveIndex("files"));
      safe:
        - |
          app.use("/files", express.static("files"));
    pattern: require("serve-index")(...)

  - id: javascript.error-exposed
    languages: [javascript]
    severity: LOW
    message: >-
      A stack trace shows paths, libraries and sometimes data. Log it, and send a general message.
    metadata:
      title: Stack trace sent to the client
      cwe: CWE-209
      owasp: A10:2025
      flawed:
        - |
          app.use((error, req, res, next) => res.status(500).send(error.stack));
      safe:
        - |
          app.use((error, req, res, next) => {
            console.error(error.stack);
            res.sendStatus(500);
          });
    patterns:
      - pattern: $ERROR.stack
      - pattern-inside: $RESPONSE. ... .$SEND(...)
      - metavariable-regex: { metavariable: $RESPONSE, regex: (res|resp|response|reply|ctx|ctx\.(response|res))\b }
      - metavariable-regex: { metavariable: $SEND, regex: (send|json|end|write|render)$ }
      - pattern-not-inside: '$TEST ? $YES : $NO'
      - pattern-not-inside: if (<... process.env.NODE_ENV ...>) { ... }

  - id: javascript.environment-exposed
    languages: [javascript]
    severity: HIGH
    message: >-
      The whole environment, with every secret in it, is sent to the client. Send only the public settings, by name.
    metadata:
      title: The environment sent to the client
      cwe: CWE-497
      owasp: A01:2025
      flawed:
        - |
          app.post("/", async (req, res) => {
            res.json(process.env);
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            res.json({ version: process.env.VERSION });
          });
    patterns:
      - pattern-either:
          - pattern: $RESPONSE. ... .$SEND(process.env)
          - pattern: '$RESPONSE. ... .$SEND({$KEY: process.env})'
          - pattern: $RESPONSE. ... .$SEND(JSON.stringify(process.env, ...))
      - metavariable-regex: { metavariable: $RESPONSE, regex: (res|response|reply|Response|NextResponse)$ }
      - metavariable-regex: { metavariable: $SEND, regex: (send|json|end)$ }

  - id: javascript.password-logged
    languages: [javascript]
    severity: MEDIUM
    message: >-
      Logs are kept long and read widely. Leave the password out.
    metadata:
      title: Password written to a log
      cwe: CWE-532
      owasp: A09:2025
      flawed:
        - |
          console.log("Signing in", req.body.name, req.body.password);
      safe:
        - |
          console.log("Signing in", req.body.name);
    pattern-either:
      - pattern: console.$LEVEL(..., <... req.body.password ...>, ...)
      - pattern: logger.$LEVEL(..., <... req.body.password ...>, ...)

  - id: javascript.password-in-url
    languages: [javascript]
    severity: MEDIUM
    message: >-
      A query string is kept in logs and in the browser's history. Send passwords in the body of a POST request.
    metadata:
      title: Password sent in the address
      cwe: CWE-598
      owasp: A06:2025
      confidence: medium
      flawed:
        - |
          app.post("/", async (req, res) => {
            const password = req.query.secret;
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            const password = req.body.secret;
          });
    pattern-either:
      - pattern: req.query.password
      - pattern: '{password: $PASSWORD} = req.query'
      - patterns:
          - pattern-either:
              - pattern: $PASSWORD = req.query.$FIELD
              - pattern: $PASSWORD = query.$FIELD
          - metavariable-regex: { metavariable: $PASSWORD, regex: '(?i)\w*password$' }
          - metavariable-regex: { metavariable: $FIELD, regex: '(?!password$)' }

  - id: javascript.hard-coded-password-check
    languages: [javascript]
    severity: MEDIUM
    message: >-
      Anyone who can read this code knows a password that it accepts. Check a stored hash instead.
    metadata:
      title: Password compared with a constant
      cwe: CWE-259
      yields-to: "secrets.*"
      owasp: A07:2025
      flawed:
        - |
          app.post("/", async (req, res) => {
            if (req.body.password === "changeme") signIn();
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            if (req.body.password === "") return;
          });
    patterns:
      - pattern-either:
          - pattern: req.body.password === "=~/./"
          - pattern: req.body.password == "=~/./"
          - pattern: req.body.password !== "=~/./"

  - id: javascript.spoofable-rate-limit
    languages: [javascript]
    severity: MEDIUM
    message: >-
      A client can send any `X-Forwarded-For`, and so get a fresh allowance for each request. Key on `req.ip`, with
      `trust proxy` set to the number of your proxies.
    metadata:
      title: Rate limit keyed on a header
      cwe: CWE-348
      owasp: A07:2025
      flawed:
        - |
          rateLimit({ keyGenerator: (req) => req.headers["x-forwarded-for"] });
      safe:
        - |
          rateLimit({ keyGenerator: (req) => req.ip });
    patterns:
      - pattern: $HEADERS["=~/(?i)^x-forwarded-for$/"]
      - pattern-either:
          - pattern-inside: 'keyGenerator: $FUNCTION'
          - pattern-inside: function keyGenerator(...) { ... }
