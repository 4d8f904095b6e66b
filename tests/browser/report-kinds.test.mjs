// What holds for the page of every kind of report. Each is a stored one, with awkward text put in.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { MARKUP, Project, assertFitsItsWidth, assertNoInjection, themeOf, visit } from "./support.mjs";

const PROSE = ["message", "note", "reason", "title", "summary", "explanation", "rationale", "purpose", "account", "scenario", "data"];
const INDENT = " ".repeat(48);
const LEAD = `${INDENT}first()\n${INDENT}result = ${"padding + ".repeat(15)}`;
const FAR_RIGHT = { first_line: 1, text: `${LEAD}flaw()`, highlight: { start: LEAD.length, end: LEAD.length + 6 } };

function awkward(key, value) {
  if (key === "excerpt") return FAR_RIGHT;
  if (key === "notes") return [`pass \`${MARKUP}\``];
  if (key === "gaps") return [{ path: "a`b`.py", reason: "see `--flag`" }];
  // A checklist's titles are only names.
  if (key === "title" && (this.status || this.items)) return value;
  return PROSE.includes(key) && typeof value === "string" ? `${value} See \`code\`.` : value;
}

for (const kind of ["scan", "review", "threat-model", "verification", "detection"]) {
  const stored = readFileSync(new URL(`../stored/1/${kind}.json`, import.meta.url), "utf8");
  const project = new Project({ "report.json": JSON.stringify(JSON.parse(stored, awkward)) });
  const report = pathToFileURL(project.output("report.html", "report", "render", "report.json", "--format", "html")).href;
  const unfold = (page) => page.locator(".finding").evaluateAll((all) => all.forEach((it) => (it.open = true)));

  test(`${kind}: prose has code spans, and a path keeps its backticks`, () =>
    visit(report, async (page) => {
      await unfold(page);
      const spans = await page.locator("#coverage code").allInnerTexts();
      assert.ok(spans.includes(MARKUP) && spans.includes("--flag"), String(spans));
      // A threat's test is plain text, for copying.
      await page.locator(".threat .listing").evaluateAll((all) => all.forEach((it) => it.remove()));
      const lines = (await page.locator("main").innerText()).split("\n");
      assert.deepEqual(lines.filter((line) => line.includes("`")), ["a`b`.py: see --flag"]);
      await assertNoInjection(page);
    }));

  test(`${kind}: at 390 px, each match is in view`, () =>
    visit(
      report,
      async (page) => {
        await unfold(page);
        const edges = await page.locator("mark").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().right));
        assert.ok(edges.length > 0 && edges.every((edge) => edge > 0 && edge < 390), String(edges));
        assert.match(await page.locator(".listing [data-line]").first().textContent(), /^first/);
        await assertFitsItsWidth(page);
      },
      { viewport: { width: 390, height: 700 } },
    ));

  test(`${kind}: the theme survives a reload, and paper is light and has nothing folded`, () =>
    visit(report, async (page) => {
      await page.getByRole("button", { name: "Switch theme" }).click();
      await page.reload();
      assert.equal(await themeOf(page), "dark");
      await page.evaluate(() =>
        addEventListener("beforeprint", () => (window.folded = document.querySelectorAll("details:not([open], .finding, .copyable, .copyable *)").length)),
      );
      await page.pdf();
      assert.equal(await page.evaluate(() => window.folded), 0);
      await page.emulateMedia({ media: "print" });
      assert.equal(await themeOf(page), "light");
    }));
}
