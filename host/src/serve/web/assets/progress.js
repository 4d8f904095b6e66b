
// Draws how far a run has come.

import { make, part } from "./elements.js";

/** @import { News } from "./server.js" */

/**
 * The events that begin a stage give its words, and its length if that is known.
 * @type {Record<string, (news: News) => [string, number?]>}
 */
const STAGES = {
  started: () => ["Getting ready"],
  queued: () => ["Waiting for other runs to finish"],
  fetching: () => ["Fetching the code"],
  compiling: ({ plugin }) => [`Compiling the ${plugin} plugin, for this and later scans`],
  scanning: ({ files, bytes }) => [`Scanning ${files.toLocaleString("en")} ${files === 1 ? "file" : "files"}`, bytes],
  verifying: ({ findings }) => ["The model is verifying the findings", findings],
  assessing: ({ assessors }) => ["The assessors are reading the code", assessors],
  summarizing: () => ["The model is writing the summary"],
  scoring: ({ areas }) => ["The reviewers are scoring the code", areas],
  reading_pictures: () => ["The model is reading the pictures"],
  revising: () => ["The model is revising the threat model"],
  planning: () => ["The model is planning"],
  modelling: ({ subsystems }) => ["The model is looking for threats", subsystems],
  cross_cutting: () => ["The model is looking across the subsystems"],
};
const STEPS = ["scanned", "verified", "assessed", "scored", "modelled"];

/** @type {HTMLProgressElement} */
const bar = part("bar");

/** @param {News} news */
export function drawProgress(news) {
  const { event, conversation } = news;
  const line = [...part("conversations").querySelectorAll("li")].find(({ title }) => title === conversation);
  if (event === "started") for (const id of ["conversations", "spent"]) part(id).replaceChildren();
  if (event in STAGES) {
    const [words, length] = STAGES[event](news);
    part("stage").textContent = words;
    if (length) Object.assign(bar, { max: length, value: 0 });
    else bar.removeAttribute("value");
  } else if (STEPS.includes(event)) {
    bar.value += news.bytes ?? 1;
  } else if (event === "conversation_started") {
    part("conversations").append(make("li", { title: conversation }, conversation));
  } else if (event === "tool_called") {
    line?.replaceChildren(`${conversation} · ${news.tool}`);
  } else if (event === "conversation_ended") {
    line?.remove();
  } else if (event === "model_answered") {
    part("spent").textContent = `Requests: ${news.calls}. Tokens: ${news.tokens.toLocaleString("en")}.`;
  }
}
