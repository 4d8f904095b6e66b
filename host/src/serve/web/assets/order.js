
// The form that chooses a target and a job.

import { make, part, say } from "./elements.js";
import { shortName } from "./names.js";
import { startRun } from "./runs.js";
import { Refusal, ask, complainIn } from "./server.js";

/** @typedef {{ path: string | null, parent: string | null, folders: { name: string, path: string }[] }} Listing */

/** The keys of a request that have a field of the same id, and a place for an error beside it. */
const FIELDS = ["folder", "description", "images", "url"];

/** @type {HTMLFormElement} */
const order = part("order");
/** @type {HTMLInputElement[]} */
const [folderField, imagesField] = [part("folder"), part("images")];
const jobs = [...part("jobs").querySelectorAll("input")];
let hasOneRoot = false;

/**
 * @param {string} field
 * @param {string} [message]
 */
function fault(field, message) {
  part(field).ariaInvalid = message ? "true" : null;
  say(`${field}-error`, message);
}

/**
 * @param {string | null} path With none, the roots are listed, or the folders in the only one.
 * @returns {Promise<void>}
 */
async function browse(path) {
  const typed = folderField.value;
  /** @type {Listing} */
  const listing = await ask(path ? `folders?${new URLSearchParams({ path })}` : "folders");
  if (!path) hasOneRoot = listing.folders.length === 1;
  if (!path && hasOneRoot) return folderField.value === typed ? browse(listing.folders[0].path) : undefined;
  if (folderField.value !== typed) return;
  const entry = (/** @type {string} */ name, /** @type {string | null} */ target, className = "") => {
    // The second click of a double click lands on an entry of the new list.
    const onclick = (/** @type {MouseEvent} */ { detail }) => detail > 1 || browseOrSay(target);
    return make("li", {}, make("button", { type: "button", className, title: target ?? "", onclick }, name));
  };
  const paths = listing.folders.map((folder) => folder.path);
  const hadFocus = part("folders").contains(document.activeElement);
  part("folders").replaceChildren(
    ...(listing.parent || (listing.path && !hasOneRoot) ? [entry("Up", listing.parent, "up")] : []),
    ...listing.folders.map((folder) => entry(path ? folder.name : shortName(folder.path, paths), folder.path)),
  );
  if (hadFocus) part("folders").querySelector("button")?.focus();
  folderField.value = listing.path ?? "";
  folderField.scrollLeft = folderField.scrollWidth;
  fault("folder");
  remember();
}

const browseOrSay = (/** @type {string | null} */ path) => browse(path).catch((error) => fault("folder", error.message));

/** Shows the chosen source's fields, and offers the jobs that it can have. */
function arrange() {
  const source = order.source.value;
  for (const fields of order.querySelectorAll("fieldset")) fields.hidden = (fields.dataset.source ?? source) !== source;
  for (const job of jobs) {
    job.disabled = !job.dataset.sources?.split(" ").includes(source) || (job.value !== "scan" && !("model" in document.body.dataset));
  }
  const usable = jobs.filter(({ disabled }) => !disabled);
  const chosen = usable.find(({ checked }) => checked) ?? usable[0];
  chosen.checked = true;
  part("gist").textContent = chosen.labels?.[0].title ?? "";
  for (const id of ["unmasked", "drop-images"]) part(id).hidden = !imagesField.files?.length;
}

/** A reload keeps what was chosen and typed, but for a URL, which may hold a credential, even in the folder's field. */
function remember() {
  const kept = [...new FormData(order)].filter(([name, value]) => name !== "url" && !(name === "folder" && String(value).includes("://")));
  try {
    sessionStorage.setItem("order", JSON.stringify(kept));
  } catch {
    // A browser may refuse to store anything. The form then starts afresh.
  }
}

/** @returns {Record<string, string>} */
function recall() {
  try {
    return Object.fromEntries(JSON.parse(sessionStorage.getItem("order") ?? "[]"));
  } catch {
    return {};
  }
}

const badImages = (/** @type {string} */ error) => new Refusal({ error, field: "images" });

/** @param {File} file */
async function imageOf(file) {
  const largest = Number(imagesField.dataset.largest);
  if (file.size > largest) throw badImages(`the picture ${file.name} is over ${(largest / 2 ** 20).toLocaleString("en")} MiB; choose a smaller one`);
  const reader = new FileReader();
  await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(file));
  if (reader.error) throw badImages(`the picture ${file.name} cannot be read; choose it again`);
  return { name: file.name, data: String(reader.result).split(",")[1] ?? "" };
}

async function orderBody() {
  const { source, job, folder, url, description } = Object.fromEntries(new FormData(order));
  if (source !== "design") return { ...(source === "url" ? { url } : { folder }), review: job !== "scan" };
  const files = [...(imagesField.files ?? [])];
  if (files.length > Number(imagesField.dataset.most)) throw badImages(`choose at most ${imagesField.dataset.most} pictures`);
  return { description, images: await Promise.all(files.map(imageOf)) };
}

order.addEventListener("submit", (event) => {
  event.preventDefault();
  say("error");
  for (const field of FIELDS) fault(field);
  startRun(order.job.value === "review" ? "scan" : order.job.value, orderBody).catch((error) => {
    if (!FIELDS.includes(error.field)) return complainIn("error")(error);
    fault(error.field, error.message);
    part(error.field).focus();
  });
});
// A short run may be over before the second click of a double click.
part("start").addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
order.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLElement && FIELDS.includes(target.id)) fault(target.id);
  arrange();
  remember();
});
folderField.addEventListener("change", () => folderField.value.trim() && browseOrSay(folderField.value));
part("drop-images").addEventListener("click", () => {
  imagesField.value = "";
  imagesField.dispatchEvent(new Event("input", { bubbles: true }));
  imagesField.focus();
});

const { folder: lastFolder, ...lastChoices } = recall();
for (const [name, value] of Object.entries(lastChoices)) order[name].value = value;
if (order.querySelector("[name=source]:checked:disabled")) order.source.value = "folder";
arrange();
// A later server on this port may not have that folder.
browseOrSay(null).then(() => (lastFolder ? browse(lastFolder).catch(() => {}) : undefined));
