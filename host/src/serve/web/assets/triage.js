
// The dialog in which a finding is accepted into the baseline, or that is undone.

import { badge, code, make, part, prose, say } from "./elements.js";
import { ask, complainIn, request } from "./server.js";

/** @import { Brief } from "./server.js" */

/** An acceptance is to be looked at again, unless the user says otherwise. */
const DAYS_ACCEPTED = 90;

/** @type {HTMLDialogElement} */
const dialog = part("decision");
/** @type {HTMLInputElement[]} */
const [reasonField, expiresField] = [part("reason"), part("expires")];

/** In UTC, as a baseline's dates are. */
const dayIn = (/** @type {number} */ days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

/**
 * Asks the user, and says whether the baseline was changed.
 * @param {string} runId
 * @param {string} fingerprint
 * @param {boolean} accepts Or else undoes.
 * @returns {Promise<boolean>}
 */
export async function decide(runId, fingerprint, accepts) {
  const path = `runs/${runId}/baseline/${encodeURIComponent(fingerprint)}`;
  /** @type {{ file: string, finding: Brief }} */
  const { file, finding } = await ask(path);
  if (dialog.open) return false;

  part("decision-title").textContent = accepts ? "Accept this finding" : "Undo this acceptance";
  part("decide").textContent = accepts ? "Accept" : "Undo";
  part("decision-finding").replaceChildren(badge(finding.severity), " ", prose(finding.title), make("br", {}), code(finding.place));
  const effect = accepts ? "Later scans will not list it. It is written to " : "Later scans will list it again. It is taken out of ";
  part("decision-effect").replaceChildren(effect, code(file), ".");
  Object.assign(part("acceptance"), { hidden: !accepts, disabled: !accepts });
  Object.assign(expiresField, { min: dayIn(0), value: dayIn(DAYS_ACCEPTED) });
  reasonField.value = "";
  say("decision-error");

  part("terms").onsubmit = (event) => {
    event.preventDefault();
    if (dialog.ariaBusy) return;
    dialog.ariaBusy = "true";
    const body = JSON.stringify({ reason: reasonField.value, expires: expiresField.value || null });
    request(path, accepts ? { method: "PUT", body } : { method: "DELETE" })
      .then(() => dialog.close("changed"), complainIn("decision-error"))
      .finally(() => (dialog.ariaBusy = null));
  };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "changed")));
}

part("dismiss").addEventListener("click", () => dialog.close());
