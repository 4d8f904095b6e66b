// `agentsec plugin build` writes this file, and builds the component from it.
// jco's bindings take only a thrown string for an error, and lose an Error's message. So each becomes a string here.

import * as plugin from "../plugin.js";

/** @typedef {Record<string, unknown>} Interface */

/** These return no `result`, so what they throw stops the plugin, and the engine prints it. */
const INFALLIBLE = ["describe", "listTools"];

/**
 * @param {string} name
 * @returns {Interface | undefined}
 */
function keepingErrors(name) {
  const exported = /** @type {Record<string, Interface | undefined>} */ (plugin)[name];
  if (!exported) return undefined;
  // The proxy has a target of its own, since the plugin's object may be frozen.
  return new Proxy(Object.create(exported), {
    get(_, /** @type {string} */ key) {
      const member = exported[key];
      if (typeof member !== "function") return member;
      return INFALLIBLE.includes(key) ? member.bind(exported) : guarded(member.bind(exported));
    },
  });
}

/**
 * @param {(...args: unknown[]) => unknown} call
 * @returns {(...args: unknown[]) => unknown}
 */
function guarded(call) {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      const { stack } = Object(error);
      if (stack) console.error(`${explain(error)}\n${stack}`);
      throw explain(error);
    }
  };
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function explain(error) {
  // `instanceof` would miss the engine's own errors, since the bundler replaces `Error`.
  const { name, message, payload } = Object(error);
  if (payload !== undefined) return typeof payload === "string" ? payload : JSON.stringify(payload);
  if (typeof message === "string") return name && name !== "Error" ? `${name}: ${message}` : message;
  return typeof error === "object" ? JSON.stringify(error) : String(error);
}

export const setup = keepingErrors("setup");
export const scanner = keepingErrors("scanner");
export const tools = keepingErrors("tools");
export const linker = keepingErrors("linker");
