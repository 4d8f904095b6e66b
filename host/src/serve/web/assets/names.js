
// What the page calls a run, and how it colours its outcome.

/** @import { Run } from "./server.js" */

/** @type {Record<string, string>} */
export const KINDS = { scan: "Scan", verification: "Verification", threat_model: "Threat model" };
/** @type {Record<string, string>} */
const TONES = { running: "low", passed: "good", findings: "bad", error: "bad", incomplete: "warn", critical: "bad", high: "bad", medium: "warn" };

/**
 * As many of a path's last names as tell it from the others.
 * @param {string} path
 * @param {string[]} others
 */
export function shortName(path, others) {
  const end = (/** @type {string} */ whole, /** @type {number} */ length) => whole.split(/[/\\]/).slice(-length).join("/");
  let length = 1;
  while (length < path.length && others.some((other) => other !== path && end(other, length) === end(path, length))) length++;
  return end(path, length) || path;
}

/**
 * @param {Run} run
 * @param {string[]} folders Those that it could be mistaken for.
 */
export const nameOf = (run, folders) => run.design ?? run.url?.replace(/^\w+:\/\//, "") ?? shortName(run.folder, folders);

/**
 * A run may pass its gate and still report grave things. A threat model has no gate by default, and so is never green.
 * @param {Run} run
 */
export function toneOf({ status, worst, kind }) {
  if (status !== "passed") return TONES[status];
  return TONES[worst ?? ""] ?? (kind === "threat_model" ? "info" : TONES.passed);
}

export const timeOf = (/** @type {Run} */ run) => new Date(run.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const isOfFolder = (/** @type {Run} */ run) => !run.url && !run.design;
