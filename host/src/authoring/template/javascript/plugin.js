// Finds TLS verification that is switched off.

/** @import { Finding, Rule, Span } from "agentsec:plugin/types@{{wit_version}}" */

const FILES = ["**/*.{py,js,ts,go}"];
const SWITCHES = /verify=False|rejectUnauthorized: false|InsecureSkipVerify: true/g;

/** @type {Rule} */
const RULE = {
  id: "tls-verification-off",
  title: "TLS verification is off",
  help: "Anyone on the network can pose as the server. Trust its CA instead.",
  severity: "high",
  tags: ["CWE-295"],
  properties: [],
};

/** @type {typeof import("agentsec:plugin/setup@{{wit_version}}")} */
export const setup = {
  describe() {
    const description = "Finds TLS verification that is switched off";
    return { name: "{{name}}", version: "0.1.0", description, reads: FILES, data: [], properties: [] };
  },
  prepare() {
    return { files: FILES, shebangs: [], rules: [RULE], gaps: [], state: new Uint8Array(), properties: [] };
  },
  start() {},
};

/** @type {typeof import("agentsec:plugin/scanner@{{wit_version}}")} */
export const scanner = {
  scanFile(path, text) {
    return { findings: Array.from(spans(path, text, SWITCHES), finding), gaps: [], rules: [], properties: [] };
  },
  scanProject() {
    return { findings: [], gaps: [], rules: [], properties: [] };
  },
};

/** @type {typeof import("agentsec:plugin/tools@{{wit_version}}")} */
export const tools = {
  listTools() {
    return [];
  },
  callTool(name) {
    throw new Error(`there is no tool named \`${name}\``);
  },
};

/**
 * @param {Span} span
 * @returns {Finding}
 */
function finding(span) {
  const message = "This accepts any certificate.";
  return { ruleId: RULE.id, message, confidence: "high", span, trace: [], fix: [], secrets: [], properties: [] };
}

/**
 * Yields the span of each match. Spans count bytes of UTF-8, and a string's indexes do not.
 * @param {string} path
 * @param {string} text
 * @param {RegExp} pattern
 * @returns {Generator<Span>}
 */
function* spans(path, text, pattern) {
  const utf8 = new TextEncoder();
  let [index, start] = [0, 0];
  for (const match of text.matchAll(pattern)) {
    start += utf8.encode(text.slice(index, match.index)).length;
    index = match.index;
    yield { path, start, end: start + utf8.encode(match[0]).length };
  }
}
