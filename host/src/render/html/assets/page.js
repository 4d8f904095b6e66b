// What every page does: switch its theme, and copy a prompt.

const themeButton = /** @type {HTMLButtonElement} */ (document.getElementById("theme"));
themeButton.hidden = false;
themeButton.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  shareTheme();
});

/** A report in a frame takes its theme from the page around it. */
function shareTheme() {
  const { theme } = document.documentElement.dataset;
  if (theme) document.querySelector("iframe")?.contentWindow?.postMessage(theme, "*");
}

document.addEventListener("load", shareTheme, { capture: true });
document.documentElement.classList.toggle("framed", parent !== window);
addEventListener("message", ({ source, data }) => {
  if (source === parent && ["light", "dark"].includes(data)) document.documentElement.dataset.theme = data;
});

/**
 * Copies the `pre` that shares a `.copyable` with the button. Where that is not allowed, it selects the text.
 * @param {HTMLButtonElement} button
 */
async function copyBeside(button) {
  const source = /** @type {HTMLElement} */ (button.closest(".copyable")?.querySelector("pre"));
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    source.closest("details")?.setAttribute("open", "");
    getSelection()?.selectAllChildren(source);
    button.textContent = "Selected: copy it now";
  }
  /** @type {HTMLElement} */ (document.getElementById("announcer")).textContent = button.textContent;
  setTimeout(() => (button.textContent = label), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.hasAttribute("data-copy")) copyBeside(target);
});
