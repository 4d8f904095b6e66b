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

const places = (page) => page.locator(".finding .place").allTextContents();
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
    await page.getByRole("searchbox").fill("APP/");
    assert.deepEqual(await places(page), ALL.slice(2));
    await page.getByRole("checkbox", { name: "low" }).uncheck();
    assert.deepEqual(await places(page), [ALL[2]]);
    await page.getByLabel("OWASP item").selectOption("A05:2025");
    assert.match(await page.locator("#shown").innerText(), /^0 of 4 match/);
    await page.getByRole("searchbox").fill("<img");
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
      const prompt = await page.evaluate(() => navigator.clipboard.readText());
      assert.match(prompt, /^A security scanner reports a medium finding at app\/flow\.py:3[^]*\.\n\nRead the code.*nothing\.$/);
      await page.keyboard.type("/weak");
      assert.deepEqual(await places(page), [ALL[3]]);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

for (const [system, other] of [["light", "dark"], ["dark", "light"]]) {
  test(`the theme starts ${system} with the system, and a switch survives a reload`, () =>
    visit(
      report,
      async (page) => {
        assert.equal(await themeOf(page), system);
        await page.getByRole("button", { name: "Switch theme" }).press("Enter");
        assert.equal(await themeOf(page), other);
        await page.reload();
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

test("it names its folder and its day", () =>
  visit(report, async (page) => {
    const [, day] = (await page.locator(".masthead").innerText()).match(/\bproject\s+(\d{4}-\d\d-\d\d)/);
    assert.ok(Math.abs(Date.now() - Date.parse(day)) < 2 * 86_400_000, day);
    assert.match(await page.title(), /^project · Security scan/);
  }));

test("a search finds a row by anything that it shows, and by each of several words", () => {
  const view = `from flask import request\n${"\n".repeat(160)}db.cursor().execute("select " + request.args["name"])\n`;
  const shop = new Project({ "shop/views.py": view, "run.py": "import os, flask\nos.system(flask.request.args['c'])\n" });
  const [sql, shell] = ["shop/views.py:162", "run.py:2"];
  return visit(pathToFileURL(shop.output("report.html", "scan", "--scanners", "rules", "--format", "html")).href, async (page) => {
    for (const [query, expected] of [
      ["SQL injection", [sql]],
      ["CWE-89", [sql]],
      ["views.py:162", [sql]],
      ["python.sql-injection", [sql]],
      ['request.args["name"]', [sql]],
      [" injection  RUN.py ", [shell]],
      ["injection", [shell, sql]],
      ["CWE-8", []],
      ["views.py:16", []],
      ["(.*", []],
    ]) {
      await page.getByRole("searchbox").fill(query);
      assert.deepEqual((await places(page)).sort(), expected, query);
    }
  });
});

test("after Back or a reload, the list is still that of the filters", () =>
  visit(`${report}#F1`, async (page) => {
    await page.getByLabel("Plugin").selectOption("rules");
    await page.getByRole("checkbox", { name: "low" }).uncheck();
    await page.getByRole("searchbox").fill("app/");
    for (const leave of [() => page.goto("about:blank").then(() => page.goBack()), () => page.reload()]) {
      await leave();
      assert.deepEqual(await places(page), [ALL[2]]);
      assert.equal(await page.getByLabel("Plugin").inputValue(), "rules");
      assert.equal(await page.getByRole("searchbox").inputValue(), "app/");
      assert.equal(await page.getByRole("checkbox", { name: "low" }).isChecked(), false);
    }
  }));

test("the filters of an earlier report hide no new severity of a later one", () => {
  const growing = new Project({ "a.py": "weak(1)\n" });
  return visit(scan(growing), async (page) => {
    await page.getByRole("checkbox", { name: "low" }).uncheck();
    writeFileSync(`${growing.root}/b.py`, "sink(1)\n");
    scan(growing);
    await page.reload();
    assert.deepEqual(await places(page), ["b.py:1"]);
  });
});
