
// Prints a report whole: with its tables unfolded, and by itself if it is in a frame.

// The title names the tab, and the file that it is printed to.
const scanned = document.getElementById("target")?.textContent;
if (scanned) document.title = `${scanned} · ${document.title}`;

/** @type {HTMLDetailsElement[]} */
let unfoldedForPrint = [];

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details")].filter((it) => !it.open && !it.closest("#list, .copyable"));
  for (const details of folded) details.open = true;
  unfoldedForPrint.push(...folded);
});
addEventListener("afterprint", () => {
  for (const details of unfoldedForPrint) details.open = false;
  unfoldedForPrint = [];
});
document.getElementById("print")?.addEventListener("click", () => print());

// The browser would print the page around the frame, which holds only what is in view.
if (parent !== window) {
  addEventListener("message", ({ source, data }) => source === parent && data?.type === "print" && print());
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    print();
  });
}
