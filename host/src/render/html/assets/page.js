// What every page does: keep its theme, and copy a prompt.

const root = document.documentElement;

/** @param {unknown} theme */
function applyTheme(theme) {
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
}

/** A report in a frame takes its theme from the page around it. */
function shareTheme() {
  if (root.dataset.theme) document.querySelector("iframe")?.contentWindow?.postMessage(root.dataset.theme, "*");
}

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "light" : "dark";
  applyTheme(theme);
  shareTheme();
  try {
    localStorage.setItem("agentsec-theme", theme);
  } catch {
    // With no storage, the tab's history still keeps it over a reload.
    history.replaceState({ ...history.state, theme }, "");
  }
}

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

try {
  applyTheme(localStorage.getItem("agentsec-theme"));
} catch {
  applyTheme(history.state?.theme);
}
root.classList.toggle("framed", parent !== window);
if (parent !== window) parent.postMessage({ type: "theme" }, "*");
addEventListener("message", ({ source, data }) => {
  if (source === parent) applyTheme(data);
  else if (data?.type === "theme") shareTheme();
});
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.id === "theme") switchTheme();
  else if (target.hasAttribute("data-copy")) copyBeside(target);
});

// A report starts its script early, so that a long one is drawn in its theme. What follows needs the whole page.
if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
document.getElementById("theme")?.removeAttribute("hidden");
