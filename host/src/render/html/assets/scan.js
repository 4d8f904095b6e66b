// Filters the findings, shows them a page at a time, and moves between them by keyboard.

const PAGE_SIZE = 200;

/** @param {HTMLFormElement} filters */
function driveList(filters) {
  const [list, shown, more] = ["list", "shown", "more"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
  const findings = /** @type {HTMLDetailsElement[]} */ ([...list.children]);
  let matching = findings;
  let limit = PAGE_SIZE;

  function draw() {
    const visible = new Set(matching.slice(0, limit));
    for (const finding of findings) finding.toggleAttribute("hidden", !visible.has(finding));
    const [some, all] = [matching.length, findings.length].map((count) => count.toLocaleString("en"));
    shown.textContent = `${some} of ${all} match. Move with j and k, and open with Enter.`;
    more.hidden = matching.length <= limit;
  }

  function filter() {
    const chosen = new FormData(filters);
    const severities = chosen.getAll("severity");
    const [plugin, item, words] = ["plugin", "item", "words"].map((name) => String(chosen.get(name)));
    const wanted = words.trim().toLowerCase();
    matching = findings.filter(
      ({ dataset }) =>
        severities.includes(dataset.severity ?? "") &&
        (!plugin || dataset.plugin === plugin) &&
        (!item || dataset.tags?.split(" ").includes(item)) &&
        `${dataset.path}\n${dataset.rule}`.toLowerCase().includes(wanted),
    );
    limit = PAGE_SIZE;
    draw();
  }

  /** @param {number} index A place among those that match. */
  function goTo(index) {
    if (index >= limit) {
      limit = index + PAGE_SIZE;
      draw();
    }
    matching[index]?.querySelector("summary")?.focus();
  }

  function openLinked() {
    const linked = findings.find(({ id }) => location.hash === `#${id}`);
    if (!linked) return;
    if (!matching.includes(linked)) {
      filters.reset();
      filter();
    }
    linked.open = true;
    goTo(matching.indexOf(linked));
  }

  filters.addEventListener("input", filter);
  filters.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => goTo(limit));
  addEventListener("hashchange", openLinked);
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = target instanceof Element && target.matches("select, [type=search]");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "/") {
      event.preventDefault();
      filters.words.focus();
    } else if (key === "j" || key === "k") {
      const current = matching.findIndex((finding) => finding.contains(document.activeElement));
      goTo(Math.max(0, current + (key === "j" ? 1 : -1)));
    }
  });

  filters.hidden = false;
  filter();
  list.classList.add("paged");
  openLinked();
}

const filterForm = document.getElementById("filters");
if (filterForm instanceof HTMLFormElement) driveList(filterForm);
