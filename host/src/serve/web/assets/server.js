
// Talks to the server. `docs/reference/serve.md` describes what it answers.

import { say } from "./elements.js";

/**
 * @typedef {Record<"id" | "kind" | "folder" | "started" | "status" | "outcome", string>
 *   & Partial<Record<"url" | "design" | "revises" | "worst" | "unsaved", string>>} Run
 */
/** @typedef {Record<"fingerprint" | "title" | "severity" | "place", string>} Brief */
/**
 * Each kind of event has only some of these.
 * @typedef {Record<"event" | "plugin" | "conversation" | "tool", string> & { run: Run, server_stopping: boolean }
 *   & Record<"files" | "bytes" | "findings" | "assessors" | "areas" | "subsystems" | "calls" | "tokens", number>} News
 */

export const token = new URLSearchParams(location.search).get("token") ?? "";

/** The server's no. `field` names the part of the request that is at fault. */
export class Refusal extends Error {
  /** @param {{ error: string, field?: string }} body */
  constructor({ error, field }) {
    // A first word that is a path or a file's name keeps its case.
    super(`${error.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())}.`);
    this.field = field;
  }
}

/** The server has stopped, or cannot be reached. */
export class Silence extends Error {
  message = "The server does not answer. Start `agentsec serve` again, and open the address that it prints.";
}

/** @param {unknown} error */
function asSilence(error) {
  throw error instanceof TypeError ? new Silence() : error;
}

/**
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function request(path, init) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = /** @type {Response} */ (await fetch(`/api/${path}`, { ...init, headers }).catch(asSilence));
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export const ask = async (path, signal) => (await request(path, { signal })).json().catch(asSilence);

/**
 * @param {Response} response A stream of Server-Sent Events, each with one line of data.
 * @returns {AsyncGenerator<News>}
 */
export async function* eventsOf(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  try {
    let unfinished = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = read.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
    }
  } catch (error) {
    asSilence(error);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/**
 * Gives a handler that shows an error in the element with this id. A request that the page gave up is no error.
 * @param {string} id
 */
export const complainIn = (id) => (/** @type {Error} */ error) => {
  if (error.name !== "AbortError") say(id, error.message);
};
