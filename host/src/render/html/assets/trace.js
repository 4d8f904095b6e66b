
// Steps through a trace, from its source to its sink. The current step shows the code around it.

/** @param {Element} trace A list of steps. */
function driveTrace(trace) {
  const steps = [...trace.children];
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("stepper"));
  const controls = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const [previous, next, status] = controls.children;
  let current = 0;

  /** @param {number} index */
  function choose(index) {
    current = Math.max(0, Math.min(index, steps.length - 1));
    for (const step of steps) step.ariaCurrent = step === steps[current] ? "step" : null;
    // A button that is really disabled would drop the focus.
    previous.ariaDisabled = String(current === 0);
    next.ariaDisabled = String(current === steps.length - 1);
    status.textContent = `Step ${current + 1} of ${steps.length}: ${steps[current].querySelector(".stop")?.textContent}`;
  }

  controls.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    choose(current + Number(target.value));
    steps[current].scrollIntoView({ block: "nearest" });
  });
  // Someone who selects code does not want it to move.
  steps.forEach((step, index) => step.addEventListener("click", () => String(getSelection()) || choose(index)));
  const flow = Object.assign(document.createElement("div"), { className: "flow", tabIndex: -1 });
  trace.replaceWith(flow);
  flow.append(controls, trace);
  controls.hidden = steps.length < 2;
  choose(0);
}

document.addEventListener("drawn", () => {
  for (const trace of document.querySelectorAll(":not(.flow) > .trace")) driveTrace(trace);
});
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (!["n", "p"].includes(key) || ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
  const button = target.closest(".way[open], .finding[open]")?.querySelector(`.stepper [aria-keyshortcuts=${key}]`);
  if (button instanceof HTMLButtonElement) button.click();
});
