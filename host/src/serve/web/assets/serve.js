
// Chooses a folder, starts runs, follows the one that the address names, and shows its report in a frame.

/** @typedef {{ id: string, kind: string, folder: string, started: string, status: string, outcome: string }} Run */
/** @typedef {{ path: string | null, parent: string | null, folders: { name: string, path: string }[] }} Listing */
/**
 * Each kind of event has only some of these.
 * @typedef {Record<"event" | "plugin" | "conversation" | "tool", string> & { run: Run }
 *   & Record<"files" | "bytes" | "findings" | "assessors" | "areas" | "subsystems" | "calls" | "tokens", number>} News
 */

/** @type {Record<string, string>} */
const KINDS = { scan: "Scan", verification: "Verification", threat_model: "Threat model" };
/** @type {Record<string, string>} */
const TONES = { running: "low", passed: "good", findings: "bad", error: "bad", incomplete: "warn" };
/**
 * The events that begin a stage give its words, and its length if that is known.
 * @type {Record<string, (news: News) => [string, number?]>}
 */
const STAGES = {
  started: () => ["Getting ready"],
  compiling: ({ plugin }) => [`Compiling the ${plugin} plugin, for this and later scans`],
  scanning: ({ files, bytes }) => [`Scanning ${files.toLocaleString("en")} ${files === 1 ? "file" : "files"}`, bytes],
  verifying: ({ findings }) => ["The model is verifying the findings", findings],
  assessing: ({ assessors }) => ["The assessors are reading the code", assessors],
  summarizing: () => ["The model is writing the summary"],
  scoring: ({ areas }) => ["The reviewers are scoring the code", areas],
  planning: () => ["The model is planning"],
  modelling: ({ subsystems }) => ["The model is looking for threats", subsystems],
  cross_cutting: () => ["The model is looking across the subsystems"],
};
const STEPS = ["scanned", "verified", "assessed", "scored", "modelled"];
/** In milliseconds: how often the list is asked for while it has a run under way. */
const POLL = 2000;

const token = new URLSearchParams(location.search).get("token") ?? "";
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const order = /** @type {HTMLFormElement} */ (part("order"));
const folderField = /** @type {HTMLInputElement} */ (part("folder"));
const bar = /** @type {HTMLProgressElement} */ (part("bar"));
const cancelButton = /** @type {HTMLButtonElement} */ (part("cancel"));

/** @type {Run[]} */
let runs = [];
let following = new AbortController();
let nextPoll = 0;

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof Error) || error.name === "AbortError") return;
  const isNetwork = error instanceof TypeError;
  part("error").textContent = isNetwork ? "The server does not answer. Is agentsec serve running?" : error.message;
  part("error").hidden = false;
}

/**
 * @param {string} path
 * @param {RequestInit} [init]
 */
async function request(path, init) {
  const response = await fetch(`/api/${path}`, { ...init, headers: { Authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @param {Response} response A stream of Server-Sent Events, each with one line of data.
 * @returns {AsyncGenerator<News>}
 */
async function* eventsOf(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  try {
    let unfinished = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = read.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
    }
  } finally {
    await reader.cancel();
  }
}

/** @param {string | null} path With none, the roots are listed, or the folders in the only one. */
async function browse(path) {
  const typed = folderField.value;
  /** @type {Listing} */
  const listing = await (await request(path ? `folders?${new URLSearchParams({ path })}` : "folders")).json();
  if (!path && listing.folders.length === 1) {
    order.dataset.onlyRoot = "";
    return browse(listing.folders[0].path);
  }
  if (folderField.value !== typed) return;
  const entry = (/** @type {string} */ name, /** @type {string | null} */ target, className = "") =>
    make("li", {}, make("button", { type: "button", className, onclick: () => browse(target).catch(complain) }, name));
  const canGoUp = listing.parent || (listing.path && !("onlyRoot" in order.dataset));
  const hadFocus = part("folders").contains(document.activeElement);
  part("folders").replaceChildren(
    ...(canGoUp ? [entry("Up", listing.parent, "up")] : []),
    ...listing.folders.map((folder) => entry(folder.name, folder.path)),
  );
  if (hadFocus) part("folders").querySelector("button")?.focus();
  folderField.value = listing.path ?? "";
  folderField.scrollLeft = folderField.scrollWidth;
  part("error").hidden = true;
}

/** @param {Run} run */
const nameOf = ({ folder }) => folder.split(/[/\\]/).pop() || folder;

async function listRuns() {
  /** @type {Run[]} */
  const latest = (await (await request("runs")).json()).runs;
  clearTimeout(nextPoll);
  if (latest.some(({ status }) => status === "running")) nextPoll = setTimeout(() => listRuns().catch(complain), POLL);
  // Drawing it again would take the keyboard's focus away.
  if (JSON.stringify(latest) === JSON.stringify(runs)) return;
  runs = latest;
  const entries = runs.map((run) => {
    const time = new Date(run.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const outcome = ["running", "error"].includes(run.status) ? run.status : run.outcome;
    const link = make(
      "a",
      { href: `#${run.id}`, title: `${run.folder}\n${outcome}` },
      make("b", {}, nameOf(run)),
      make("span", { className: `badge ${TONES[run.status]}` }, outcome),
      make("small", {}, `${KINDS[run.kind]} · ${time}`),
    );
    return make("li", {}, link);
  });
  part("runs").replaceChildren(...entries);
  markCurrent();
}

function markCurrent() {
  for (const link of part("runs").querySelectorAll("a")) link.ariaCurrent = String(link.hash === location.hash);
}

/** @param {Run | undefined} run */
function draw(run) {
  const hasReport = run !== undefined && !["running", "error"].includes(run.status);
  part("welcome").hidden = run !== undefined;
  part("heading").hidden = run === undefined;
  part("progress").hidden = run?.status !== "running";
  part("failure").hidden = run?.status !== "error";
  part("downloads").hidden = !hasReport;
  for (const id of ["report", "conversations", "spent", "stage"]) part(id).replaceChildren();
  cancelButton.disabled = false;
  if (!run) return;
  part("title").replaceChildren(`${KINDS[run.kind]} of `, make("bdi", { title: run.folder }, nameOf(run)));
  part("failure").textContent = `Nothing was scanned: ${run.outcome}`;
  if (!hasReport) return;
  const address = (format = "html") => `/api/runs/${run.id}/report?${new URLSearchParams({ format, token })}`;
  for (const link of part("downloads").querySelectorAll("a")) {
    link.href = address(link.dataset.format);
    link.download = `agentsec-${run.kind}-${nameOf(run)}.${link.dataset.extension}`;
  }
  part("report").append(make("iframe", { title: "The report", allow: "clipboard-write *", src: address() }));
}

/** @param {News} news */
function drawProgress(news) {
  const { event, conversation } = news;
  const line = [...part("conversations").querySelectorAll("li")].find(({ title }) => title === conversation);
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

async function showLinked() {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  await listRuns();
  signal.throwIfAborted();
  const run = runs.find(({ id }) => location.hash === `#${id}`);
  markCurrent();
  draw(run);
  if (run) part("heading").scrollIntoView();
  if (run?.status !== "running") return;
  for await (const news of eventsOf(await request(`runs/${run.id}/events`, { signal }))) {
    signal.throwIfAborted();
    if (news.event !== "finished") {
      drawProgress(news);
      continue;
    }
    draw(news.run);
    part("announcer").textContent = `Finished: ${news.run.outcome}`;
    await listRuns();
  }
}

async function start() {
  const job = new FormData(order).get("job");
  const body = JSON.stringify({ folder: folderField.value, review: job !== "scan" });
  part("error").hidden = true;
  for await (const { run } of eventsOf(await request(job === "review" ? "scan" : `${job}`, { method: "POST", body }))) {
    // From here on it is followed like any other run.
    location.hash = run.id;
    break;
  }
}

order.addEventListener("submit", (event) => {
  event.preventDefault();
  // A double click must not pay a model twice.
  if (order.ariaBusy) return;
  order.ariaBusy = "true";
  start().catch(complain).finally(() => (order.ariaBusy = null));
});
cancelButton.addEventListener("click", () => {
  cancelButton.disabled = true;
  request(`runs/${location.hash.slice(1)}/cancel`, { method: "POST" }).catch(complain);
});
folderField.addEventListener("change", () => browse(folderField.value).catch(complain));
addEventListener("hashchange", () => showLinked().catch(complain));
browse(null).catch(complain);
showLinked().catch(complain);
