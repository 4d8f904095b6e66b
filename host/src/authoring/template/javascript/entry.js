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
      if (error instanceof Error) console.error(`${error}\n${error.stack}`);
      throw message(error);
    }
  };
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function message(error) {
  if (error instanceof Error) return error.name === "Error" ? error.message : String(error);
  return typeof error === "object" ? JSON.stringify(error) : String(error);
}

export const setup = keepingErrors("setup");
export const scanner = keepingErrors("scanner");
export const tools = keepingErrors("tools");
export const linker = keepingErrors("linker");
