
// Shows on a report's rows what only the served page around it knows: which are new, and which are accepted.
// The report only asks for a decision. That page confirms it with the user, and has the token to write it.

/** @type {{ canAccept: boolean, badges: Record<string, Set<string>> } | undefined} */
let marks;

const markedRows = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-fingerprint]"))];

function drawMarks() {
  if (!marks) return;
  const { canAccept, badges } = marks;
  for (const row of markedRows()) {
    const { fingerprint = "" } = row.dataset;
    const names = Object.keys(badges).filter((name) => badges[name].has(fingerprint));
    const badge = (/** @type {string} */ name) =>
      Object.assign(document.createElement("span"), { className: `badge mark ${name}`, textContent: name });
    for (const old of row.querySelectorAll(".mark")) old.remove();
    row.querySelector(".badge")?.after(...names.map(badge));
    if (canAccept && row.matches(".finding")) offerDecision(row, names.includes("accepted"));
    else row.querySelector("[data-triage]")?.remove();
  }
}

/**
 * The button is kept from one drawing to the next, since it may have the focus.
 * @param {HTMLElement} row
 * @param {boolean} isAccepted
 */
function offerDecision(row, isAccepted) {
  /** @type {HTMLButtonElement} */
  const button = row.querySelector("button[data-triage]") ?? document.createElement("button");
  if (!button.isConnected) row.querySelector(".copyable")?.prepend(button);
  const type = isAccepted ? "undo" : "accept";
  button.dataset.triage = type;
  button.textContent = isAccepted ? "Undo acceptance" : "Accept…";
  button.onclick = () => parent.postMessage({ type, fingerprint: row.dataset.fingerprint }, "*");
}

if (parent !== window) {
  document.addEventListener("drawn", drawMarks);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data?.type === "marks") {
      marks = { canAccept: data.canAccept, badges: { new: new Set(data.new), accepted: new Set(data.accepted) } };
      drawMarks();
    } else if (data?.type === "show") {
      // A scan's list shows its own rows.
      const row = markedRows().find((it) => it.dataset.fingerprint === data.fingerprint && !it.matches(".finding"));
      row?.setAttribute("tabindex", "-1");
      row?.focus();
    }
  });
  parent.postMessage({ type: "ready" }, "*");
}
