// A report with more findings than are drawn at once.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { FLAGS, MARKUP, Project, assertNoInjection, visit } from "./support.mjs";

const project = new Project({ "app.py": `sink(1)  # </noscript>${MARKUP}\n` });
const seed = JSON.parse(readFileSync(project.output("seed.json", "scan", ...FLAGS, "--format", "json"), "utf8"));
const ADVICE = "Sink nothing";

/** The files `part100.py` and so on have 100 findings each. */
function reportOf(count) {
  const findings = Array.from({ length: count }, (_, index) => {
    const start = { line: (index % 100) + 1, column: 1 };
    return { ...seed.findings[0], path: `part${100 + Math.floor(index / 100)}.py`, start, end: start, fingerprint: `${index}` };
  });
  const file = `${project.root}/../${count}.json`;
  writeFileSync(file, JSON.stringify({ ...seed, findings, rules: [{ ...seed.rules[0], help: ADVICE }] }));
  return pathToFileURL(project.output(`${count}.html`, "report", "render", file, "--format", "html")).href;
}

const [long, huge] = [744, 20_000].map(reportOf);
const rows = (page) => page.locator(".finding").count();
const focused = (page) => page.evaluate(() => document.activeElement.closest(".finding")?.id);

test("of 20,000 findings only a page is built, and search and links reach them all", () =>
  visit(huge, async (page) => {
    assert.equal(await page.locator("#shown").innerText(), "20,000 of 20,000 match.");
    assert.equal(await rows(page), 200);
    assert.ok((await page.locator("*").count()) < 10_000);
    await page.locator("#more").click();
    assert.deepEqual([await rows(page), await focused(page)], [400, "F201"]);
    await page.locator("[name=words]").fill("part298.py:7");
    assert.deepEqual(await page.locator(".place").allTextContents(), ["part298.py:7"]);

    await page.goto(`${huge}#F20000`);
    assert.equal(await page.locator("#F20000[open] .place").innerText(), "part299.py:100");
    assert.deepEqual([await rows(page), await focused(page)], [200, "F20000"]);
    await page.locator("#earlier").click();
    assert.deepEqual([await rows(page), await focused(page)], [400, "F19800"]);
  }));

test("a row that is drawn late is whole, and its markup stays text", () =>
  visit(`${long}#F700`, async (page) => {
    assert.ok((await page.locator("#F700 .listing").innerText()).includes(`</noscript>${MARKUP}`));
    assert.equal(await page.locator("#F700 .help").innerText(), ADVICE);
    assert.match(await page.locator("#F700 .copyable pre").textContent(), /part106\.py:100[^]*\n\nThe rule's advice:\n\n> Sink/);
    await assertNoInjection(page);
  }));

test("printing holds every finding that matches, and the screen then has its page again", () =>
  visit(long, async (page) => {
    await page.evaluate(() =>
      addEventListener("beforeprint", () => (window.printed = [".finding", ".finding[open]"].map((it) => document.querySelectorAll(it).length))),
    );
    const print = async () => {
      const sheets = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length;
      return { sheets, rows: await page.evaluate(() => window.printed) };
    };
    const all = await print();
    assert.deepEqual([all.rows, await rows(page)], [[744, 0], 200]);
    assert.ok(all.sheets > 744 / 50, `no sheet holds 50 rows, and there are only ${all.sheets}`);
    await page.getByRole("searchbox").fill("part107");
    await page.getByRole("button", { name: "Open all" }).click();
    assert.deepEqual((await print()).rows, [44, 44]);
  }));

test("without scripts, every row and its advice is there", () =>
  visit(
    long,
    async (page) => {
      assert.equal(await page.locator(".place:visible").count(), 744);
      await page.locator("#F744 > summary").click();
      await page.locator("#F744 .advice").click();
      assert.equal(await page.locator(":target .help:visible").innerText(), ADVICE);
    },
    { javaScriptEnabled: false },
  ));

test("in the served page, the report prints by itself, and whole", async (t) => {
  const { address } = await new Project({ "app.py": "sink(1)\n".repeat(250) }).serve(t, ...FLAGS);
  await visit(address, async (page) => {
    await page.waitForFunction(() => document.getElementById("folder").value);
    await page.getByRole("button", { name: "Start", exact: true }).click();
    const report = page.frameLocator("iframe");
    await report.getByText("250 of 250 match").waitFor();
    await report.locator("body").evaluate((body) =>
      addEventListener("beforeprint", () => (body.dataset.printed = document.querySelectorAll(".finding").length)),
    );
    await report.locator("#print").click();
    assert.equal(await report.locator("body[data-printed]").getAttribute("data-printed"), "250");
  });
});
