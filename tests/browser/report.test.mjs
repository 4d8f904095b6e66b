// The report of `--format html`, opened as a file.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { FLAGS, MARKUP, Project, assertFitsItsWidth, assertNoInjection, themeOf, visit } from "./support.mjs";

const secret = ["glpat", randomBytes(15).toString("base64").replaceAll(/\W/g, "x")].join("-");
const project = new Project({
  [`${MARKUP}.py`]: `sink(1)  # </pre></script>${MARKUP}\n`,
  "app/flow.py": "value = source()\nother = 1\ndanger(value)\n",
  "app/weak.py": "weak(1)\n",
  "settings.py": `key = "${secret}"\n`,
});
const scan = (scanned) => pathToFileURL(scanned.output("report.html", "scan", ...FLAGS, "--format", "html")).href;
const report = scan(project);
const ALL = ["settings.py:1", `${MARKUP}.py:1`, "app/flow.py:3", "app/weak.py:1"];

const places = (page) => page.locator(".finding:not([hidden]) .place").allTextContents();
const focused = (page) => page.evaluate(() => document.activeElement.closest(".finding")?.id);

test("the summary charts the findings, and a finding shows its trace and no secret", () =>
  visit(report, async (page) => {
    const rows = await page.locator(".chart").first().locator("tr").allTextContents();
    assert.deepEqual(rows, ["critical1", "high1", "medium1", "low1", "info0"]);
    assert.match(await page.getByLabel("Summary").innerText(), /Fails the gate/);
    await page.locator("#F3 > summary").click();
    const marked = await page.locator("#F3 .trace mark").allInnerTexts();
    assert.equal(marked[0], "source()");
    assert.match(marked.at(-1), /value/);
    assert.ok(!(await page.content()).includes(secret));
  }));

test("markup in a path, a message and an excerpt stays text", () =>
  visit(`${report}#F2`, async (page) => {
    assert.deepEqual(await places(page), ALL);
    assert.equal(await page.locator("#F2 .prose").first().innerText(), `Sunk </script></pre>${MARKUP}`);
    assert.ok((await page.locator("#F2 .listing").first().innerText()).includes(`</pre></script>${MARKUP}`));
    await assertNoInjection(page);
  }));

test("markup in a verdict, a rule, a tag and what was not covered stays text", () => {
  const file = project.output("report.json", "scan", ...FLAGS, "--format", "json");
  const json = JSON.parse(readFileSync(file, "utf8"));
  const names = { plugin: MARKUP, tags: [MARKUP] };
  json.findings = [{ ...json.findings[0], ...names, rule_id: MARKUP, verdict: { status: "confirmed", reason: MARKUP } }];
  json.rules = [{ ...json.rules[0], ...names, id: MARKUP, title: MARKUP, help: `${MARKUP}\n\`\`\`\n${MARKUP}\n\`\`\`` }];
  Object.assign(json, { gaps: [{ reason: `gap ${MARKUP}` }], failures: [{ path: MARKUP, reason: "failed" }] });
  writeFileSync(file, JSON.stringify(json));
  const rendered = pathToFileURL(project.output("marked.html", "report", "render", file, "--format", "html"));
  return visit(`${rendered}#F1`, async (page) => {
    await page.getByLabel("Plugin").selectOption(MARKUP);
    assert.equal(await page.locator("#F1 .title").innerText(), MARKUP);
    assert.equal(await page.locator("#F1 .banner").innerText(), `Verdict: confirmed. ${MARKUP}`);
    assert.match(await page.getByRole("alert").innerText(), /incomplete/);
    const coverage = await page.locator("#coverage li").allInnerTexts();
    assert.ok(coverage.includes(`gap ${MARKUP}`) && coverage.includes(`${MARKUP}: failed`), String(coverage));
    await assertNoInjection(page);
  });
});

test("each filter narrows the list, and they add up", () =>
  visit(report, async (page) => {
    await page.getByLabel("Plugin").selectOption("rules");
    assert.deepEqual(await places(page), ALL.slice(1));
    await page.getByLabel("Path or rule").fill("APP/");
    assert.deepEqual(await places(page), ALL.slice(2));
    await page.getByRole("checkbox", { name: "low" }).uncheck();
    assert.deepEqual(await places(page), [ALL[2]]);
    await page.getByLabel("OWASP item").selectOption("A05:2025");
    assert.match(await page.locator("#shown").innerText(), /^0 of 4 match/);
    await page.getByLabel("Path or rule").fill("<img");
    assert.deepEqual(await places(page), [ALL[1]]);
  }));

test("the keyboard moves, opens, copies the fix prompt and searches", () =>
  visit(
    report,
    async (page) => {
      for (const key of "jjjjk") await page.keyboard.press(key);
      assert.equal(await focused(page), "F3");
      await page.keyboard.press("Enter");
      const copy = page.getByRole("button", { name: "Copy fix prompt" });
      for (let tabs = 0; !(await copy.evaluate((button) => button === document.activeElement)); tabs++) {
        assert.ok(tabs < 10, "Tab does not reach the button");
        await page.keyboard.press("Tab");
      }
      await page.keyboard.press("Enter");
      await page.locator("#announcer", { hasText: "Copied" }).waitFor({ state: "attached" });
      assert.match(await page.evaluate(() => navigator.clipboard.readText()), /medium finding at app\/flow\.py:3/);
      await page.keyboard.type("/weak");
      assert.deepEqual(await places(page), [ALL[3]]);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

for (const [system, other] of [["light", "dark"], ["dark", "light"]]) {
  test(`the theme starts ${system} with the system, and can be switched`, () =>
    visit(
      report,
      async (page) => {
        assert.equal(await themeOf(page), system);
        await page.getByRole("button", { name: "Switch theme" }).press("Enter");
        assert.equal(await themeOf(page), other);
      },
      { colorScheme: system },
    ));
}

test("it fits a phone", () => visit(`${report}#F2`, assertFitsItsWidth, { viewport: { width: 360, height: 700 } }));

test("without scripts it still lists everything", () =>
  visit(report, async (page) => assert.deepEqual(await page.locator(".place:visible").allTextContents(), ALL), {
    javaScriptEnabled: false,
  }));

test("5,000 findings are shown a page at a time, and filters and links reach them all", () => {
  const files = Array.from({ length: 50 }, (_, index) => [`part${index + 10}.py`, "sink(1)\n".repeat(100)]);
  const large = scan(new Project(Object.fromEntries(files)));
  return visit(large, async (page) => {
    assert.match(await page.locator("#shown").innerText(), /^5,000 of 5,000 match/);
    assert.equal((await places(page)).length, 200);
    await page.locator("#more").click();
    assert.deepEqual([(await places(page)).length, await focused(page)], [400, "F201"]);
    await page.locator("[name=words]").fill("part58");
    assert.equal((await places(page)).at(-1), "part58.py:100");
    await page.goto(`${large}#F5000`);
    assert.equal(await page.locator("#F5000[open] .place").innerText(), "part59.py:100");
    assert.equal(await focused(page), "F5000");
  });
});
