
// Starts runs, lists them, and follows the one that the address names.

import { badge, make, part, say } from "./elements.js";
import { KINDS, nameOf, timeOf, toneOf } from "./names.js";
import { drawProgress } from "./progress.js";
import { Silence, ask, complainIn, eventsOf, request, token } from "./server.js";
import { closeViews, openViews } from "./views.js";

/** @import { Run } from "./server.js" */

/** In milliseconds: how often the list is asked for while it has a run under way. */
const POLL = 2000;

/** @type {HTMLButtonElement} */
const cancelButton = part("cancel");
/** @type {HTMLTextAreaElement} */
const followUpField = part("follow-up");

/** @type {Run[]} */
let runs = [];
let following = new AbortController();
let nextPoll = 0;
let isStarting = false;
/** The last request that started a run. */
let lastStart = { request: "", id: "" };

const linkedId = () => location.hash.slice(1);
const nameAmongRuns = (/** @type {Run} */ run) => nameOf(run, [...new Set(runs.map(({ folder }) => folder))]);

/**
 * A second press must not pay a model twice, so while the same request's run is under way, it only shows that.
 * @param {string} path
 * @param {() => Promise<object> | object} makeBody
 * @returns {Promise<boolean>} False if another request to start is not answered yet.
 */
export async function startRun(path, makeBody) {
  if (isStarting) return false;
  isStarting = true;
  try {
    const body = JSON.stringify(await makeBody());
    const isUnderWay = lastStart.request === path + body && (await fetchRuns()).some(({ id, status }) => id === lastStart.id && status === "running");
    if (!isUnderWay) {
      for await (const { run } of eventsOf(await request(path, { method: "POST", body }))) {
        lastStart = { request: path + body, id: run.id };
        break;
      }
    }
    // From here on it is followed like any other run. Enter must no longer reach the button.
    location.hash = lastStart.id;
    part("main").focus({ preventScroll: true });
    return true;
  } finally {
    isStarting = false;
  }
}

/** @returns {Promise<Run[]>} */
const fetchRuns = async () => (await ask("runs")).runs;

async function listRuns() {
  const latest = await fetchRuns();
  clearTimeout(nextPoll);
  if (latest.some(({ status }) => status === "running")) nextPoll = setTimeout(() => listRuns().catch(fail), POLL);
  drawRuns(latest);
}

/** @param {Run[]} latest */
function drawRuns(latest) {
  // Drawing it again would take the keyboard's focus away.
  if (JSON.stringify(latest) !== JSON.stringify(runs)) {
    runs = latest;
    part("runs").replaceChildren(...runs.map((run) => make("li", {}, linkTo(run))));
  }
  for (const link of part("runs").querySelectorAll("a")) link.ariaCurrent = String(link.hash === location.hash);
}

/** @param {Run} run */
function linkTo(run) {
  const outcome = ["running", "error"].includes(run.status) ? run.status : run.outcome;
  return make(
    "a",
    { href: `#${run.id}`, title: `${run.url ?? run.design ?? run.folder}\n${outcome}` },
    make("b", {}, nameAmongRuns(run)),
    badge(outcome, toneOf(run)),
    make("small", {}, `${KINDS[run.kind]}${run.revises ? ", revised" : ""} · ${timeOf(run)}`),
  );
}

/**
 * Nothing may go on looking busy once the server is gone.
 * @param {Error} error
 */
function fail(error) {
  complainIn("trouble")(error);
  if (!(error instanceof Silence)) return;
  clearTimeout(nextPoll);
  part("progress").hidden = true;
  drawRuns(runs.map((run) => (run.status === "running" ? { ...run, status: "incomplete", outcome: "server stopped" } : run)));
}

/** @param {Run | undefined} run */
function drawHeading(run) {
  closeViews();
  for (const id of ["trouble", "revision-error"]) say(id);
  for (const id of ["downloads", "revision"]) part(id).hidden = true;
  part("welcome").hidden = run !== undefined;
  part("heading").hidden = run === undefined;
  part("progress").hidden = run?.status !== "running";
  cancelButton.disabled = false;
  say("failure", run?.status === "error" ? `Nothing was scanned: ${run.outcome}` : "");
  say("unsaved", run?.unsaved && `Download this report before the server stops, since ${run.unsaved}.`);
  if (!run) return;
  part("title").replaceChildren(`${KINDS[run.kind]} of `, make("bdi", {}, nameAmongRuns(run)));
  part("subject").replaceChildren(make("bdi", {}, run.url ?? (run.design ? "A design" : run.folder)), ` · ${timeOf(run)}`);
}

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 */
async function drawResult(run, signal) {
  if (run.status === "error") return;
  await openViews(run, signal);
  for (const link of part("downloads").querySelectorAll("a")) {
    link.href = `/api/runs/${run.id}/report?${new URLSearchParams({ format: link.dataset.format ?? "", token })}`;
    link.download = `agentsec-${run.kind}-${nameAmongRuns(run).replaceAll("/", "-")}.${link.dataset.extension}`;
  }
  part("downloads").hidden = false;
  part("revision").hidden = run.kind !== "threat_model" || !("model" in document.body.dataset);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function followToEnd(id, signal) {
  for await (const news of eventsOf(await request(`runs/${id}/events?report=false`, { signal }))) {
    signal.throwIfAborted();
    if (news.event === "finished") return news;
    drawProgress(news);
  }
  throw new Silence();
}

async function showLinked() {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  await listRuns();
  signal.throwIfAborted();
  const listed = runs.find(({ id }) => id === linkedId());
  drawHeading(listed);
  // The server says why it has no such run.
  if (!listed) return linkedId() && ask(`runs/${encodeURIComponent(linkedId())}`, signal);
  part("main").scrollIntoView();
  if (listed.status !== "running") return drawResult(listed, signal);

  const { run, server_stopping } = await followToEnd(listed.id, signal);
  drawRuns(runs.map((other) => (other.id === run.id ? run : other)));
  drawHeading(run);
  if (server_stopping) {
    const kept = "saves" in document.body.dataset && !run.unsaved && run.status !== "error";
    const message = `The server has stopped. ${kept ? "This run's partial report is saved: start `agentsec serve` again to read it." : "This run was not saved."}`;
    throw Object.assign(new Silence(), { message });
  }
  part("announcer").textContent = `Finished: ${run.outcome}`;
  await drawResult(run, signal);
}

cancelButton.addEventListener("click", () => {
  cancelButton.disabled = true;
  request(`runs/${linkedId()}/cancel`, { method: "POST" }).catch(fail);
});
// A browser gives no reason when a download fails.
part("downloads").addEventListener("click", () => ask(`runs/${linkedId()}`).catch(fail));
part("revision").addEventListener("submit", (event) => {
  event.preventDefault();
  const starting = startRun(`runs/${linkedId()}/follow-up`, () => ({ text: followUpField.value }));
  starting.then((hasStarted) => hasStarted && (followUpField.value = ""), complainIn("revision-error"));
});
addEventListener("hashchange", () => showLinked().catch(fail));
showLinked().catch(fail);
