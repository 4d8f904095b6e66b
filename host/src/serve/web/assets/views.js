
// The views of a finished run: its report, what has changed, what is accepted, and its folder's routes and inventory.

import { badge, code, make, part, prose, say, table } from "./elements.js";
import { focusReport, loadReport, onReport, tellReport } from "./frame.js";
import { isOfFolder, timeOf } from "./names.js";
import { ask, complainIn } from "./server.js";
import { decide } from "./triage.js";

/** @import { Content } from "./elements.js" */
/** @import { Brief, Run } from "./server.js" */
/**
 * @typedef {Record<"new" | "unchanged" | "fixed" | "accepted" | "unchecked", Brief[]>
 *   & { earlier: Run, earlier_was_complete: boolean }} Comparison
 */
/** @typedef {{ file: string, accepted: (Brief & { reason: string | null, expires: string | null })[] }} Baseline */
/** @typedef {{ path: string, line: number }} Place */
/** @typedef {Place & Record<"method" | "route" | "handler", string> & Record<"guards" | "access", string[]>} Route */
/** @typedef {Place & { kind: string, name: string, description?: string, reaches: { what: string }[] | null, tools: Item[] }} Item */
/** @typedef {{ complete: boolean } & Record<"gaps" | "failures", { path: string | null, reason: string }[]>} Listed */
/**
 * @typedef {object} Opened
 * @property {Run} run
 * @property {AbortSignal} signal Set when another run is shown.
 * @property {Comparison | null} comparison
 * @property {Promise<Baseline> | null} baseline
 * @property {Record<string, Promise<Listed & { routes: Route[], items: Item[] }>>} listings
 */

/** @type {Record<string, (opened: Opened) => Promise<Content[]>>} */
const VIEWS = { changes: changesView, accepted: acceptedView, routes: routesView, inventory: inventoryView };

/** @type {Opened | undefined} */
let opened;
let viewName = "report";

const note = (/** @type {string} */ text, className = "muted") => make("p", { className }, prose(text));
const placeOf = (/** @type {Place} */ { path, line }) => code(`${path}:${line}`);
const hasBaseline = (/** @type {Run} */ run) => run.kind === "scan" && isOfFolder(run);

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 */
export async function openViews(run, signal) {
  /** @type {{ report_address: string, comparison: Comparison | null }} */
  const { report_address, comparison } = await ask(`runs/${run.id}`, signal);
  opened = { run, signal, comparison, baseline: null, listings: {} };
  /** @type {Record<string, unknown>} */
  const offered = { report: true, changes: comparison || !run.design, accepted: hasBaseline(run), routes: isOfFolder(run), inventory: isOfFolder(run) };
  for (const button of part("views").querySelectorAll("button")) button.hidden = !offered[button.value];
  part("views").hidden = !offered.changes;
  part("changes-count").textContent = comparison && `${comparison.new.length} new, ${comparison.fixed.length} fixed`;
  loadReport(`${report_address}&format=html`);
  readBaseline(opened);
  await showView("report");
}

export function closeViews() {
  opened = undefined;
  for (const id of ["views", "view"]) part(id).hidden = true;
  for (const id of ["report", "view", "accepted-count"]) part(id).replaceChildren();
}

/** @param {string} name */
async function showView(name) {
  const shown = opened;
  viewName = name;
  for (const button of part("views").querySelectorAll("button")) button.ariaCurrent = String(button.value === name);
  part("report").hidden = name !== "report";
  part("view").hidden = name === "report";
  if (!shown || name === "report") return;
  part("view").replaceChildren(note("Reading…"));
  const content = await VIEWS[name](shown).catch((error) => [make("p", { className: "banner bad", role: "alert" }, prose(error.message))]);
  if (opened === shown && viewName === name) part("view").replaceChildren(...content);
}

/** @param {Opened} shown */
function readBaseline(shown) {
  if ("triage" in document.body.dataset && hasBaseline(shown.run)) shown.baseline = ask(`runs/${shown.run.id}/baseline`, shown.signal);
  return markReport();
}

/** If the baseline cannot be read, its view says why, and so does the attempt to accept. */
async function markReport() {
  const shown = opened;
  const baseline = await shown?.baseline?.catch(() => null);
  if (!shown || opened !== shown) return;
  const prints = (/** @type {Brief[] | undefined} */ briefs) => briefs?.map(({ fingerprint }) => fingerprint);
  part("accepted-count").textContent = baseline ? String(baseline.accepted.length) : "";
  tellReport({ type: "marks", canAccept: shown.baseline !== null, accepted: prints(baseline?.accepted) ?? [], new: prints(shown.comparison?.new) ?? null });
}

/**
 * @param {string} fingerprint
 * @param {boolean} accepts
 */
async function triage(fingerprint, accepts) {
  const shown = opened;
  say("trouble");
  if (!shown?.baseline || !(await decide(shown.run.id, fingerprint, accepts))) return;
  part("announcer").textContent = accepts ? "Accepted" : "Undone";
  await readBaseline(shown);
  if (viewName === "report") focusReport();
  await showView(viewName);
}

/** @param {Opened} shown */
async function changesView({ run, comparison }) {
  if (!comparison) return [note("There is no earlier run of this kind and target to compare with.")];
  /** @type {["new" | "fixed" | "accepted" | "unchecked" | "unchanged", string, string][]} */
  const changes = [
    ["new", "new", "bad"],
    ["fixed", "fixed", "good"],
    ["accepted", "accepted", "info"],
    ["unchecked", run.kind === "scan" ? "not rechecked" : "no longer reported", "warn"],
    ["unchanged", "unchanged", "info"],
  ];
  const link = (/** @type {Brief} */ { title, fingerprint }) => {
    const onclick = () => showView("report").then(focusReport).then(() => tellReport({ type: "show", fingerprint }));
    return make("button", { type: "button", className: "link", onclick }, prose(title));
  };
  const rows = changes.flatMap(([key, words, tone]) =>
    comparison[key].map((brief) => {
      const title = key === "new" || key === "unchanged" ? link(brief) : prose(brief.title);
      return [badge(words, tone), badge(brief.severity), title, code(brief.place)];
    }),
  );
  const counted = changes.filter(([key]) => comparison[key].length > 0 || ["new", "fixed", "unchanged"].includes(key));
  const counts = counted.map(([key, words]) => `${comparison[key].length.toLocaleString("en")} ${words}`).join(", ");
  const earlier = make("a", { href: `#${comparison.earlier.id}` }, `the run of ${timeOf(comparison.earlier)}`);
  return [
    make("p", {}, "Since ", earlier, ": ", make("strong", {}, counts), "."),
    comparison.earlier_was_complete ? "" : note("That run was incomplete, so it may have missed what looks new.", "banner warn"),
    rows.length > 0 ? table("changes", ["Change", "Severity", "What", "Place"], rows) : "",
  ];
}

/** @param {Opened} shown */
async function acceptedView({ baseline }) {
  if (!baseline) return [note("To accept findings here, start the server with `--allow-triage`.")];
  const { file, accepted } = await baseline;
  if (accepted.length === 0) return [note("No finding of this run is accepted. To accept one, open it in the report.")];
  const rows = accepted.map(({ severity, title, place, reason, expires, fingerprint }) => {
    const onclick = () => triage(fingerprint, false).catch(complainIn("trouble"));
    const undo = make("button", { type: "button", onclick }, "Undo");
    return [badge(severity), prose(title), code(place), reason ?? "", make("time", {}, expires ?? "none"), undo];
  });
  return [make("p", {}, "Accepted in ", code(file), "."), table("accepted findings", ["Severity", "Finding", "Place", "Reason", "Last day", ""], rows)];
}

/**
 * It is of the folder as it is now. A failure is not kept, so that it can be tried again.
 * @param {Opened} shown
 * @param {string} name
 */
function listing({ run, signal, listings }, name) {
  listings[name] ??= ask(`${name}?${new URLSearchParams({ folder: run.folder })}`, signal);
  listings[name].catch(() => delete listings[name]);
  return listings[name];
}

/** @param {Listed} listed */
function shortcomings({ complete, gaps, failures }) {
  const problems = [...failures, ...gaps].map(({ path, reason }) => make("li", {}, path ? `${path}: ` : "", prose(reason)));
  if (problems.length === 0) return "";
  const summary = make("summary", {}, complete ? "Some files were read only in part" : "This list is incomplete");
  return make("details", { className: `banner ${complete ? "warn" : "bad"}`, open: !complete }, summary, make("ul", {}, ...problems));
}

/** @param {Opened} shown */
async function routesView(shown) {
  const listed = await listing(shown, "routes");
  const rows = listed.routes.map((it) => [it.method, code(it.route), it.handler, placeOf(it), it.guards.join(", "), it.access.join(", ")]);
  const columns = ["Method", "Route", "Handler", "Place", "Guards", "Access"];
  return [shortcomings(listed), rows.length > 0 ? table("routes", columns, rows) : note("No route was found in this folder.")];
}

/** @param {Opened} shown */
async function inventoryView(shown) {
  const listed = await listing(shown, "inventory");
  const reach = (/** @type {Item} */ { kind, reaches }) => {
    if (reaches) return reaches.map(({ what }) => what).join(", ") || "nothing";
    return ["model", "agent"].includes(kind) ? "" : "not known";
  };
  /** @type {(item: Item, owner?: Item) => Content[][]} */
  const rowsOf = (item, owner) => [
    [owner ? `${item.kind} of ${owner.name}` : item.kind, code(item.name), placeOf(item), reach(item), item.description?.trim() ?? ""],
    ...item.tools.flatMap((tool) => rowsOf(tool, item)),
  ];
  const rows = listed.items.flatMap((item) => rowsOf(item));
  const none = note("No model, agent, tool, skill or MCP server was found in this folder.");
  return [shortcomings(listed), rows.length > 0 ? table("inventory", ["Kind", "Name", "Place", "Reaches", "Description"], rows) : none];
}

for (const button of part("views").querySelectorAll("button")) button.addEventListener("click", () => showView(button.value));
onReport("ready", markReport);
onReport("accept", (fingerprint) => triage(fingerprint, true).catch(complainIn("trouble")));
onReport("undo", (fingerprint) => triage(fingerprint, false).catch(complainIn("trouble")));
