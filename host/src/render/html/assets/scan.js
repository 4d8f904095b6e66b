
// Filters the findings, draws them a page at a time, and moves between them by keyboard.

/**
 * `source` is the finding's element, or the `noscript` that holds its markup until it is first drawn.
 * @typedef {{ source: HTMLElement, keys: Record<string, string | undefined>, words?: string, element?: HTMLDetailsElement }} Row
 */

/**
 * @param {Row} row
 * @returns {HTMLDetailsElement}
 */
function elementOf(row) {
  if (row.element) return row.element;
  let element = row.source;
  if (element.localName === "noscript") {
    // It is the report's own markup, with every value escaped.
    const parsed = Object.assign(document.createElement("template"), { innerHTML: element.textContent });
    element = /** @type {HTMLElement} */ (document.adoptNode(parsed.content.children[0]));
    element.dataset.fingerprint = row.keys.fingerprint;
  }
  // A link to it, or a click in it, then leaves the focus there for the keys.
  element.tabIndex = -1;
  const link = /** @type {HTMLAnchorElement} */ (element.querySelector(".advice"));
  const advice = /** @type {HTMLElement} */ (document.querySelector(link.getAttribute("href") ?? ""));
  link.replaceWith(advice.querySelector(".help")?.cloneNode(true) ?? "");
  element.querySelector(".copyable pre")?.append(advice.querySelector(".ending")?.textContent ?? "");
  return (row.element = /** @type {HTMLDetailsElement} */ (element));
}

/**
 * A row matches if it has each word of the query. `CWE-79` is not in `CWE-798`, nor `a.py:16` in `a.py:162`.
 * @param {string} query
 * @returns {(row: Row) => boolean}
 */
function searchFor(query) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll("`", "");
  const patterns = (plain(query).match(/\S+/g) ?? []).map((word) => {
    const literal = word.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    return new RegExp(/(^cwe-|:)\d+$/.test(word) ? `${literal}(?!\\d)` : literal);
  });
  const wordsOf = (/** @type {Row} */ { keys }) => plain(`${keys.severity} ${keys.tags} ${keys.words}`);
  return (row) => patterns.every((pattern) => pattern.test((row.words ??= wordsOf(row))));
}

/** @param {HTMLFormElement} filters */
function driveList(filters) {
  const ids = ["list", "shown", "earlier", "more", "unfold", "since"];
  const [list, shown, earlier, more, unfold, since] = ids.map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
  const pageSize = Number(list.dataset.pageSize);
  /** @type {Row[]} */
  const rows = Array.from(/** @type {HTMLCollectionOf<HTMLElement>} */ (list.children), (source) => ({ source, keys: source.dataset }));
  let matching = rows;
  /** The part of `matching` that is drawn. */
  let [from, to] = [0, pageSize];
  /** @type {Set<string | undefined> | undefined} The fingerprints that the run before lacked, if there was one. */
  let fresh;
  let opensAll = false;

  /** Rows that stay are not moved, since that would take the focus from them. */
  function draw(drawn = matching.slice(from, to)) {
    for (const row of drawn) if (!row.element && opensAll) elementOf(row).open = true;
    const elements = new Set(drawn.map(elementOf));
    for (const child of [...list.children]) if (!elements.has(/** @type {HTMLDetailsElement} */ (child))) child.remove();
    let next = list.firstElementChild;
    for (const element of elements) {
      if (element === next) next = element.nextElementSibling;
      else list.insertBefore(element, next);
    }
    const [some, all] = [matching.length, rows.length].map((count) => count.toLocaleString("en"));
    shown.textContent = `${some} of ${all} match.`;
    earlier.hidden = from === 0;
    more.hidden = matching.length <= to;
    document.dispatchEvent(new Event("drawn"));
  }

  function filter() {
    const chosen = new FormData(filters);
    const severities = chosen.getAll("severity");
    const [plugin, item, age, words] = ["plugin", "item", "since", "words"].map((name) => String(chosen.get(name)));
    const passes = (/** @type {Row} */ { keys }) =>
      severities.includes(keys.severity ?? "") &&
      (!plugin || keys.plugin === plugin) &&
      (!item || keys.tags?.split(" ").includes(item)) &&
      (!age || !fresh || fresh.has(keys.fingerprint) === (age === "new"));
    matching = rows.filter(passes).filter(searchFor(words));
    [from, to] = [0, pageSize];
    draw();
  }

  const controls = [.../** @type {NodeListOf<HTMLInputElement>} */ (filters.querySelectorAll("[name]"))];

  /** The tab's history keeps the filters, since a browser would restore only the controls, and tell no script. */
  function remember() {
    const state = controls.map(({ type, name, value, checked }) => (type === "checkbox" ? [value, checked] : [name, value]));
    history.replaceState({ ...history.state, filters: Object.fromEntries(state) }, "");
  }

  /** The file may have been written again since. A severity that is new to it is shown, and a lost choice is dropped. */
  function recall() {
    const state = history.state?.filters;
    for (const control of state ? controls : []) {
      if (control.type === "checkbox") control.checked = state[control.value] ?? true;
      else control.value = state[control.name] ?? "";
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
    }
  }

  /** @param {number} index A place among those that match. */
  function goTo(index) {
    if (!matching[index]) return;
    if (index < from || index >= to) {
      const start = index - (index % pageSize);
      const isNear = start <= to && start + pageSize >= from;
      [from, to] = isNear ? [Math.min(from, start), Math.max(to, start + pageSize)] : [start, start + pageSize];
      draw();
    }
    elementOf(matching[index]).querySelector("summary")?.focus();
  }

  /** @param {Row | undefined} row */
  function show(row) {
    if (!row) return;
    if (!matching.includes(row)) {
      filters.reset();
      filter();
    }
    elementOf(row).open = true;
    goTo(matching.indexOf(row));
    elementOf(row).scrollIntoView({ block: "nearest" });
  }

  const linked = () => rows[Number(location.hash.match(/^#F(\d+)$/)?.[1]) - 1];

  /** @param {string} key */
  function press(key) {
    const current = matching.findIndex(({ element }) => element?.contains(document.activeElement));
    if (key === "/") filters.words.focus();
    else if (key === "j" || key === "k") goTo(current < 0 ? from : current + (key === "j" ? 1 : -1));
    else if (key === "Enter") show(matching[current]);
  }

  filters.addEventListener("input", () => (filter(), remember()));
  filters.addEventListener("submit", (event) => (event.preventDefault(), goTo(from)));
  earlier.addEventListener("click", () => goTo(from - 1));
  more.addEventListener("click", () => goTo(to));
  unfold.addEventListener("click", () => {
    opensAll = !opensAll;
    unfold.textContent = opensAll ? "Close all" : "Open all";
    for (const { element } of rows) element?.toggleAttribute("open", opensAll);
  });
  addEventListener("hashchange", () => (show(linked()), remember()));
  // A link to where the address already points changes no hash.
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement && target.hash === location.hash) show(linked());
  });
  addEventListener("beforeprint", () => draw(matching));
  addEventListener("afterprint", () => draw());
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && target instanceof HTMLDetailsElement) target.open = !target.open;
    const isTyping = target instanceof Element && target.matches("select, [type=search]");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !["/", "j", "k"].includes(key)) return;
    event.preventDefault();
    press(key);
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data?.type === "key") press(data.key);
    else if (data?.type === "show") show(rows.find(({ keys }) => keys.fingerprint === data.fingerprint));
    else if (data?.type === "marks" && data.new && !fresh) {
      fresh = new Set(data.new);
      since.hidden = false;
      if (filters.since.value) filter();
    }
  });

  const isReturn = Boolean(history.state?.filters);
  recall();
  filter();
  // On a return, the filters are newer than the link, and win.
  if (!isReturn || matching.includes(linked())) show(linked());
}

const filterForm = document.getElementById("filters");
if (filterForm instanceof HTMLFormElement) driveList(filterForm);
