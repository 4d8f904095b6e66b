
// Shows a report in a sandbox, and passes messages to and from it.

import { make, part } from "./elements.js";

const frame = () => part("report").querySelector("iframe");

/** @param {object} message */
export const tellReport = (message) => frame()?.contentWindow?.postMessage(message, "*");

/**
 * A report quotes untrusted code, so its messages may only lead to a question to the user.
 * @param {string} type
 * @param {(fingerprint: string) => void} handle
 */
export function onReport(type, handle) {
  addEventListener("message", ({ source, data }) => {
    if (source === frame()?.contentWindow && data?.type === type) handle(String(data.fingerprint));
  });
}

export const focusReport = () => frame()?.focus();

/** @param {string} address */
export function loadReport(address) {
  // Someone who has gone on to the form keeps their place there.
  const onload = () => document.activeElement?.closest("form, #runs") || focusReport();
  part("report").replaceChildren(make("iframe", { title: "The report", allow: "clipboard-write *", src: address, onload }));
}

// The report's keys work wherever the focus is, except in a field.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTyping = target instanceof Element && target.closest("textarea, input:not([type=radio]), dialog");
  const isCommand = event.ctrlKey || event.metaKey;
  if (!frame()?.checkVisibility() || event.altKey) return;
  if (isCommand ? key !== "p" : isTyping || !["j", "k", "/"].includes(key)) return;
  event.preventDefault();
  focusReport();
  tellReport(isCommand ? { type: "print" } : { type: "key", key });
});
