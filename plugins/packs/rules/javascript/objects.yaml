definitions:
  # A file that names the key, or a check for it, is taken to refuse it.
  javascript.keys-unchecked:
    - pattern-not-inside:
        pattern-regex: '(?s)\A.*?(?:__proto__|(?i:(?:safe|valid|forbidden|blocked|illegal|dangerous|disallowed|reserved)_?(?:key|prop|path)|pollut)).*'

rules:
  - id: javascript.xxe
    languages: [javascript]
    severity: MEDIUM
    message: >-
      This parser replaces entities, so a document can read files from the server or exhaust its memory. Leave
      entity replacement off.
    metadata:
      title: XML external entities resolved
      cwe: CWE-611
      yields-to: javascript.xml-entity-injection
      owasp: A02:2025
      flawed:
        - |
          libxmljs.parseXml(text, { noent: true });
      safe:
        - |
          libxmljs.parseXml(text, { noblanks: true });
    pattern-either:
      - pattern: 'noent: true'
      - pattern: '$XML.parseXml($TEXT, {replaceEntities: true})'
      - pattern: $OPTIONS.XML_PARSE_NOENT

  - id: javascript.xml-entity-injection
    languages: [javascript]
    severity: HIGH
    message: >-
      Request data is parsed as XML with entities replaced, so a document can read the server's files. Leave entity
      replacement off.
    metadata:
      title: Request data parsed as XML with external entities
      cwe: CWE-611
      owasp: A02:2025
      flawed:
        - |
          app.post("/", (req, res) => libxmljs.parseXml(req.body.text, { noent: true }));
      safe:
        - |
          app.post("/", (req, res) => libxmljs.parseXml(req.body.text, { noent: false }));
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true, symbolic_propagation: true }
    pattern-sources:
      - use: javascript.request
    pattern-sinks:
      # The whole call is the sink, so that the finding about its option folds into this one.
      - patterns:
          - pattern-either:
              - pattern: '$PARSE($TEXT, {noent: true})'
              - pattern: '$PARSE($TEXT, {replaceEntities: true})'
          - metavariable-regex: { metavariable: $PARSE, regex: '(.*\.)?(parseXml(String|Async)?|fromXml(Async)?)$' }
    pattern-sanitizers:
      - use: javascript.conversions

  - id: javascript.unsafe-deserialization
    languages: [javascript]
    severity: CRITICAL
    message: >-
      This format can carry functions, so request data can run code as it is read. Use `JSON.parse`.
    metadata:
      title: Unsafe deserialization
      cwe: CWE-502
      owasp: A08:2025
      flawed:
        - |
          import serializer from "node-serialize";
          app.post("/", async (req, res) => {
            serializer.unserialize(req.cookies.profile);
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            JSON.parse(req.cookies.profile);
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
      - specs: stored
      - specs: queue
      - specs: library
    pattern-sinks:
      - use: javascript.deserialization
    pattern-sanitizers:
      - use: javascript.conversions

  - id: javascript.unsafe-loader
    languages: [javascript]
    severity: MEDIUM
    message: >-
      This format can carry functions, so whoever can write the text can run code as it is read. Use `JSON.parse`, or
      YAML's default schema.
    metadata:
      title: A variable read in a format that can run code
      cwe: CWE-502
      owasp: A08:2025
      confidence: medium
      yields-to: CWE-502
      flawed:
        - |
          import serializer from "node-serialize";
          const profile = serializer.unserialize(row.profile);
      safe:
        - |
          import serializer from "node-serialize";
          const profile = serializer.unserialize("{}");
    patterns:
      - pattern-either:
          - pattern: require("node-serialize").unserialize($DATA, ...)
          - pattern: funcster.deepDeserialize($DATA, ...)
          - pattern: '$YAML.load($DATA, {schema: $YAML.DEFAULT_FULL_SCHEMA})'
      - pattern-not: $LOAD("...", ...)

  - id: javascript.prototype-pollution
    languages: [javascript]
    severity: MEDIUM
    message: >-
      Request data chooses the keys that are written, and `__proto__` among them changes every object in the
      process. Use a `Map`, or accept only known keys.
    metadata:
      title: Prototype pollution
      cwe: CWE-1321
      owasp: A08:2025
      confidence: medium
      flawed:
        - |
          app.post("/", async (req, res) => {
            settings[req.body.group][req.body.key] = req.body.value;
          });
        - |
          import _ from "lodash";
          app.post("/", async (req, res) => {
            _.merge(settings, req.body);
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            settings.theme = req.body.theme;
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true }
    pattern-sources:
      - use: javascript.request
      - { specs: library, label: LIBRARY }
    pattern-sinks:
      - specs: prototype-pollution
      # A library's caller, or the text that it parses, chooses a group and a key in it.
      - patterns:
          - pattern-either:
              - pattern: $OBJECT[$KEY][$FIELD] = $VALUE
              - patterns:
                  - pattern: $GROUP = $OBJECT[$KEY] = $OBJECT[$KEY] || {}
                  - pattern-inside: function (...) { ... <... $GROUP[$FIELD] = $VALUE ...>; ... }
          - metavariable-regex: { metavariable: $FIELD, regex: '(?!([ijkxy]|idx|index|\d+)$|["''])' }
          - metavariable-regex: { metavariable: $KEY, regex: '(?!([ijkxy]|idx|index)$)' }
          - pattern-not-inside: |
              $OBJECT[$KEY] = {};
              ...
          - pattern-not-inside: |
              $OBJECT = Object.create(null);
              ...
          - use: javascript.keys-unchecked
          - focus-metavariable: $KEY
        requires: LIBRARY
      - patterns:
          - pattern: $OBJECT[$KEY][$FIELD] = $VALUE
          - focus-metavariable: $KEY
      - patterns:
          - pattern-inside: function $MERGE($TARGET, $FROM) { ... }
          - pattern-not-inside: function $MERGE(...) { ... if (<... "__proto__" ...>) { ... } ... }
          - pattern: $MERGE($TARGET[$KEY], $DATA)
          - focus-metavariable: $DATA
    pattern-sanitizers:
      - use: javascript.numbers
      - use: javascript.records
      - pattern: $LIST.findIndex(...)
      - pattern: $LIST.indexOf(...)
      - { pattern: $KEY === "__proto__", validates: $KEY, when: false }
      - { pattern: $KEY !== "__proto__", validates: $KEY, when: true }
      - { pattern: 'Object.hasOwn($OBJECT, $KEY)', validates: $KEY, when: true }

  - id: javascript.unguarded-deep-write
    languages: [javascript]
    severity: MEDIUM
    message: >-
      This walks down an object by keys that it is given, and writes to what it finds. The key `__proto__`, or
      `constructor` and then `prototype`, leads it to what every object inherits. Refuse those keys.
    metadata:
      title: A recursive merge or a path setter that takes any key
      cwe: CWE-1321
      owasp: A08:2025
      confidence: medium
      yields-to: CWE-1321
      flawed:
        - |
          function merge(into, from) {
            for (const key in from) {
              into[key] = typeof from[key] === "object" ? merge(into[key] || {}, from[key]) : from[key];
            }
            return into;
          }
        - |
          const merge = (into, from) => {
            Object.keys(from).forEach((key) => {
              const held = into[key];
              if (isObject(held)) merge(held, from[key]);
              else into[key] = from[key];
            });
          };
        - |
          function put(node, path, value) {
            const keys = path.split(".");
            const last = keys.pop();
            for (const key of keys) node = node[key] ??= {};
            node[last] = value;
          }
        - |
          function put(root, keys, last, value) {
            keys.reduce((node, key) => (node[key] = node[key] || {}), root)[last] = value;
          }
      safe:
        - |
          function merge(into, from) {
            for (const key in from) {
              if (key === "__proto__" || key === "constructor") continue;
              into[key] = typeof from[key] === "object" ? merge(into[key] || {}, from[key]) : from[key];
            }
            return into;
          }
        - |
          function copy(from) {
            const made = {};
            for (const key in from) made[key] = copy(from[key]);
            return made;
          }
        - |
          function put(node, keys, last, value) {
            for (const key of keys) {
              if (!Object.hasOwn(node, key)) node[key] = {};
              node = node[key];
            }
            node[last] = value;
          }
        - |
          function read(node, keys) {
            for (const key of keys) node = node[key];
            return node;
          }
        - |
          function merge(base, from) {
            const made = { ...base };
            for (const key in from) made[key] = merge(made[key], from[key]);
            return made;
          }
    paths:
      exclude: [vendor, third_party, bower_components, external, "*.min.js", "*-[0-9].[0-9]*.js", jquery.js]
    patterns:
      - pattern-either:
          # It calls itself on a part of the object that it writes to.
          - patterns:
              - pattern-either:
                  - pattern-inside: function $SELF($FIRST, $SECOND, ...) { ... }
                  - pattern-inside: function $SELF() { ... }
                  - pattern-inside: $SELF = function (...) { ... }
                  - pattern-inside: $OWNER.$SELF = function (...) { ... }
              - pattern-either:
                  - pattern: $SELF(..., <... $TARGET[$KEY] ...>, $NEXT, ...)
                  - pattern: $HOLDER.$SELF(..., <... $TARGET[$KEY] ...>, $NEXT, ...)
                  - patterns:
                      - pattern-inside: |
                          $HELD = <... $TARGET[$KEY] ...>;
                          ...
                      - pattern-either:
                          - pattern: $SELF(..., <... $HELD ...>, $NEXT, ...)
                          - pattern: $TARGET[$KEY] = <... $SELF($A, $B, ...) ...>
                          - pattern: $TARGET[$KEY] = <... $HOLDER.$SELF($A, $B, ...) ...>
              - pattern-either:
                  - pattern-inside: function (...) { ... <... $TARGET[$KEY] = $VALUE ...>; ... }
                  - pattern-inside: 'function (...) { ... <... Object.assign($TARGET, {[$KEY]: $VALUE}) ...>; ... }'
              - metavariable-regex:
                  metavariable: $SELF
                  regex: '(?i).*(merge|extend|assign|mix|default|set|put|copy|deep|apply|patch|update|expand|flat|nest|combine|overr|insert|add|fill|walk)|_?recurs'
          # Or it does so through another function.
          - patterns:
              - pattern: $MERGE(..., $TARGET[$KEY], $FROM[$KEY], ...)
              - metavariable-regex: { metavariable: $MERGE, regex: '(?i)[\w.]*(merge|extend|mixin)' }
              - pattern-inside: function (..., $TARGET, ...) { ... <... $TARGET[$KEY] = $VALUE ...>; ... }
          - patterns:
              - pattern-inside: function (..., $KEY, ...) { ... <... $TARGET[$KEY] = $FROM ...>; ... }
              - pattern-inside: |
                  $HELD = $TARGET[$KEY];
                  ...
              - pattern: $MERGE($HELD, $FROM, ...)
              - metavariable-regex: { metavariable: $MERGE, regex: '(?i)[\w.]*(merge|extend|mixin|deep)' }
          # It steps down in a loop, and writes there.
          - patterns:
              - pattern-either:
                  - pattern: $TARGET = <... $TARGET[$KEY] ...>
                  - patterns:
                      - pattern-inside: |
                          $HELD = <... $TARGET[$KEY] ...>;
                          ...
                      - pattern: $TARGET = $HELD
              - pattern-inside: function (...) { ... <... $TARGET[$WRITTEN] = $VALUE ...>; ... }
          - patterns:
              - pattern-inside: $KEYS.reduce(function ($TARGET, ...) { ... }, $ROOT)
              - pattern-either:
                  - pattern: return $TARGET[$KEY]
                  - pattern: return $TARGET[$KEY] = <... $TARGET[$KEY] ...>
                  - pattern: return $TARGET[$KEY] ??= $EMPTY
                  - pattern: return $TARGET[$KEY] ||= $EMPTY
                  - pattern: return $TARGET[$KEY] || ($TARGET[$KEY] = $EMPTY)
              - pattern-inside: function (...) { ... <... $TARGET[$WRITTEN] = $VALUE ...>; ... }
          - patterns:
              - pattern-inside: |
                  $PARENT = $KEYS.reduce(...);
                  ...
                  $PARENT[$WRITTEN] = $VALUE;
              - pattern-inside: $KEYS.reduce(function ($TARGET, ...) { ... }, $ROOT)
              - pattern: return $TARGET[$KEY]
      - use: javascript.not-minified
      # Following one key to its end walks a linked list.
      - pattern-not-inside: while (($TARGET = $TARGET[$KEY])) { ... }
      - pattern-not: $TARGET = $TARGET[$KEY] = {}
      - pattern-not: $TARGET = $TARGET[$KEY] = []
      - metavariable-regex: { metavariable: $KEY, regex: '(?!([ijn]|idx|index|\d+)$|["''])' }
      - pattern-not-inside: |
          $TARGET = {...$COPIED};
          ...
      - pattern-not-inside: |
          $TARGET = Object.assign({}, ...);
          ...
      - pattern-not-inside: function (...) { ... <... $TARGET[$KEY] = Object.create(null) ...>; ... }
      # It follows only the object's own keys.
      - pattern-not-inside: function (...) { ... <... $TARGET.hasOwnProperty($KEY) ...>; ... }
      - pattern-not-inside: function (...) { ... <... Object.hasOwn($TARGET, $KEY) ...>; ... }
      - pattern-not-inside: function (...) { ... <... $HAS.call($TARGET, $KEY) ...>; ... }
      - pattern-not-inside: function (...) { ... if (<... $TARGET.hasOwnProperty($KEY) ...>) { ... } ... }
      - pattern-not-inside: function (...) { ... if (<... Object.hasOwn($TARGET, $KEY) ...>) { ... } ... }
      - pattern-not-inside: function (...) { ... if (<... $HAS.call($TARGET, $KEY) ...>) { ... } ... }
      - use: javascript.keys-unchecked

  - id: javascript.mass-assignment
    languages: [javascript]
    severity: MEDIUM
    message: >-
      The whole request body is written to a record, so a client can set fields such as its role or owner. Copy only
      the fields that it may change.
    metadata:
      title: Mass assignment
      cwe: CWE-915
      owasp: A08:2025
      confidence: medium
      flawed:
        - |
          app.post("/", async (req, res) => {
            await User.create(req.body);
          });
        - |
          app.post("/", async (req, res) => {
            Object.assign(user, req.body);
          });
        - |
          app.post("/", async (req, res) => {
            await prisma.user.update({ where: { id }, data: req.body });
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            await User.create({ name: req.body.name });
          });
        - |
          app.post("/", async (req, res) => {
            await records.create(req.settings, req.auth, req.body);
          });
    options: { symbolic_propagation: true }
    patterns:
      - pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: $MODEL.$SAVE($REQUEST.body, ...)
                  - pattern: $MODEL.$SAVE($FILTER, $REQUEST.body, ...)
                  - pattern: $MODEL.$SAVE(..., {...$REQUEST.body}, ...)
                  - pattern: '$MODEL.$SAVE({data: $REQUEST.body})'
                  - pattern: '$MODEL.$SAVE($FILTER, {$set: $REQUEST.body}, ...)'
              - metavariable-regex: { metavariable: $SAVE, regex: '(create|build|save|insert(One)?|update(One|Many)?|upsert|find(ById|One)AndUpdate)$' }
              - metavariable-regex: { metavariable: $MODEL, regex: '(?!.*(?i:service|controller|hmac|hash))' }
          - patterns:
              - pattern: new $MODEL($REQUEST.body)
              - metavariable-regex: { metavariable: $MODEL, regex: '(?!URL|Buffer|\w*(Error|Array|Dto|Response)$)' }
          - patterns:
              - pattern: Object.assign($RECORD, $REQUEST.body)
              - metavariable-regex: { metavariable: $RECORD, regex: \w }
      - metavariable-regex: { metavariable: $REQUEST, regex: '(this\.)?(_?req|request|ctx|(ctx|context)\.(request|req))$' }

  - id: javascript.untrusted-session-data
    languages: [javascript]
    severity: MEDIUM
    message: >-
      Later code trusts the session, but this identity or role is whatever the client sent. Store what you looked up
      after checking its credentials.
    metadata:
      title: Identity in the session taken from the request
      cwe: CWE-501
      owasp: A06:2025
      confidence: medium
      flawed:
        - |
          app.post("/", async (req, res) => {
            req.session.role = req.body.role;
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            const user = await User.findOne({ where: { name: req.body.name } });
            req.session.role = user.role;
          });
    mode: taint
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true, taint_assume_safe_indexes: true, taint_assume_safe_functions: true }
    pattern-sources:
      - use: javascript.request
    pattern-sinks:
      - patterns:
          - pattern: $REQUEST.session.$FIELD = $VALUE
          - metavariable-regex: { metavariable: $FIELD, regex: '(?i)(user_?id|uid|roles?|(is_?)?admin|permissions|account_?id|tenant_?id)$' }
          - focus-metavariable: $VALUE
    pattern-sanitizers:
      - use: javascript.conversions
      - use: javascript.records

  - id: javascript.session-fixation
    languages: [javascript]
    severity: LOW
    message: >-
      The session keeps its id when the user signs in, so someone who planted that id is signed in too. Call
      `req.session.regenerate` first.
    metadata:
      title: Session kept across sign-in
      cwe: CWE-384
      owasp: A07:2025
      confidence: medium
      flawed:
        - |
          app.post("/", async (req, res) => {
            req.session.userId = user.id;
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            req.session.regenerate(() => {
              req.session.userId = user.id;
            });
          });
    patterns:
      - pattern: req.session.$FIELD = $USER
      - metavariable-regex: { metavariable: $FIELD, regex: 'user(_?[iI]d)?$' }
      - metavariable-regex: { metavariable: $USER, regex: '(?!null|undefined|false)' }
      - pattern-not-inside: req.session.regenerate(...)
      - pattern-not-inside: |
          <... req.session.regenerate ...>;
          ...

  - id: javascript.owner-from-request
    languages: [javascript]
    severity: MEDIUM
    message: >-
      The client says whose records are used, so it can name someone else. Take the user's id from the session, or
      check that it matches.
    metadata:
      title: Records fetched for whichever user the client names
      cwe: CWE-639
      owasp: A01:2025
      confidence: low
      flawed:
        - |
          app.post("/", async (req, res) => {
            const { userId } = req.params;
            res.json(await orders.findByUser(userId));
          });
      safe:
        - |
          app.post("/", async (req, res) => {
            const { userId } = req.session;
            res.json(await orders.findByUser(userId));
          });
    patterns:
      - pattern-either:
          - pattern: '{userId: $ID} = req.$PART'
          - pattern: req.$PART.userId
          - pattern: req.$PART.user_id
      - metavariable-regex: { metavariable: $PART, regex: (params|query)$ }
      - pattern-not-inside: function (...) { ... <... req.user ...>; ... }
