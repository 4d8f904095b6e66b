// Deciding on findings in the served page, and its other views of a run.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { LAPTOP, PHONE, button, folderIs, reportIn, run, seen } from "./serve-support.mjs";
import { FLAGS, MARKUP, Project, assertFitsItsWidth, assertNoInjection, visit } from "./support.mjs";

const FILES = { "app.py": "sink(1)\nweak(2)\n" };
const BASELINE = "agentsec-baseline.json";

const entriesOf = (project) => JSON.parse(readFileSync(join(project.root, BASELINE), "utf8")).accepted;
const firstScan = (page) => folderIs(page, "project").then(() => run(page));

/** Gives the cells of each row. */
async function view(page, name) {
  await page.locator("#views").getByRole("button", { name }).click();
  await page.locator("#view table").waitFor();
  return rowsIn(page);
}

const rowsIn = (page) => page.locator("#view tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

async function askToAccept(page, id = "F1") {
  await reportIn(page).locator(`#${id} > summary`).click();
  await reportIn(page).locator(`#${id} [data-triage]`).click();
  await page.locator("#reason:focus").waitFor();
}

for (const [size, options] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${size}, a finding is accepted with a reason and an expiry, and that is undone after the next scan`, async (t) => {
    const project = new Project(FILES);
    const drive = async (page) => {
      await firstScan(page);
      await askToAccept(page);
      assert.match(await seen(page.getByRole("dialog")), /app\.py:1[^]*agentsec-baseline\.json/);
      await page.getByLabel("Reason").fill(MARKUP);
      await page.getByLabel("Last day").fill("2999-01-31");
      await button(page, "Accept").click();
      await reportIn(page).locator("#F1 > summary", { hasText: "accepted" }).waitFor();
      assert.deepEqual(entriesOf(project).map(({ reason, expires }) => [reason, expires]), [[MARKUP, "2999-01-31"]]);

      await run(page);
      await reportIn(page).getByText("Passes the gate").waitFor();
      assert.deepEqual((await view(page, "Accepted")).map((row) => row.slice(2, 5)), [["app.py:1", MARKUP, "2999-01-31"]]);
      await assertNoInjection(page);
      await assertFitsItsWidth(page);
      await button(page.locator("#view"), "Undo").click();
      await button(page.getByRole("dialog"), "Undo").click();
      await page.getByText("No finding of this run is accepted").waitFor();
      assert.deepEqual(entriesOf(project), []);
    };
    await visit((await project.serve(t, ...FLAGS, "--allow-triage")).address, drive, options);
  });
}

test("a refused or dismissed acceptance writes nothing, and one is undone from its finding", async (t) => {
  const project = new Project(FILES);
  await visit((await project.serve(t, ...FLAGS, "--allow-triage")).address, async (page) => {
    await firstScan(page);
    await askToAccept(page);
    await page.getByLabel("Reason").fill(" ");
    await button(page, "Accept").click();
    assert.match(await seen(page.locator("#decision-error")), /Give a reason/);
    await page.keyboard.press("Escape");
    assert.ok(!existsSync(join(project.root, BASELINE)));

    await reportIn(page).locator("#F1 [data-triage]").click();
    await page.getByLabel("Reason").fill("For good");
    await page.getByLabel("Last day").fill("");
    await button(page, "Accept").click();
    await reportIn(page).getByRole("button", { name: "Undo acceptance" }).click();
    assert.deepEqual(entriesOf(project).map(({ expires }) => expires), [undefined]);
    await button(page.getByRole("dialog"), "Undo").click();
    await reportIn(page).locator("#F1").getByRole("button", { name: "Accept…" }).waitFor();
    assert.deepEqual(entriesOf(project), []);
  });
});

test("without the flag nothing can be accepted, and the page names the flag", async (t) => {
  await visit((await new Project(FILES).serve(t, ...FLAGS)).address, async (page) => {
    await firstScan(page);
    await reportIn(page).locator("#F1 > summary").click();
    assert.equal(await reportIn(page).locator("[data-triage]:visible").count(), 0);
    await button(page, "Accepted").click();
    await page.locator("#view code", { hasText: "--allow-triage" }).waitFor();
  });
});

test("a run is compared with the one before, and a change leads to its finding", async (t) => {
  const project = new Project(FILES);
  await visit((await project.serve(t, ...FLAGS)).address, async (page) => {
    await firstScan(page);
    await button(page, "Changes").click();
    await page.getByText("There is no earlier run").waitFor();
    writeFileSync(join(project.root, "app.py"), "\nsink(1)\ndanger(source())\n");
    await run(page);
    const rows = (await view(page, "Changes")).map(([change, , , place]) => `${change} ${place}`);
    assert.deepEqual(rows, ["new app.py:3", "fixed app.py:2", "unchanged app.py:2"]);
    assert.match(await page.locator("#view").innerText(), /1 new, 1 fixed, 1 unchanged/);
    await page.locator("#view tbody button").first().click();
    assert.match(await reportIn(page).locator(".finding[open] > summary").innerText(), /\bnew\b[^]*app\.py:3/);
  });
});

test("the report marks what is new or accepted, also in rows drawn late, and filters by what is new", async (t) => {
  const old = Array.from({ length: 205 }, (_, index) => `sink(${index})\n`).join("");
  const project = new Project({ "app.py": old });
  await visit((await project.serve(t, ...FLAGS, "--allow-triage")).address, async (page) => {
    const [report, since] = [reportIn(page), reportIn(page).getByLabel("Since the last run")];
    const marked = () =>
      report.locator(".finding:has(.mark)").evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll(".mark, .place")].map((it) => it.textContent).join(" ")));
    await firstScan(page);
    await report.locator("#F1 [data-triage]").waitFor({ state: "attached" });
    assert.deepEqual([await since.isVisible(), await marked()], [false, []]);

    writeFileSync(join(project.root, "app.py"), `${old}weak(1)\n`);
    await run(page);
    await since.selectOption("unchanged");
    assert.deepEqual([await report.locator("#shown").innerText(), await marked()], ["205 of 206 match.", []]);
    await since.selectOption("new");
    assert.deepEqual([await report.locator("#shown").innerText(), await marked()], ["1 of 206 match.", ["new app.py:206"]]);

    await askToAccept(page, "F206");
    await page.getByLabel("Reason").fill("Only in tests");
    await button(page, "Accept").click();
    await report.locator(".mark.accepted").waitFor();
    assert.deepEqual(await marked(), ["new accepted app.py:206"]);
    const { findings, omitted } = JSON.parse(readFileSync(project.output("later.json", "scan", ...FLAGS, "--baseline", BASELINE, "--format", "json"), "utf8"));
    assert.deepEqual([findings.length, omitted.accepted], [205, 1]);
  });
});

test("the routes and the inventory are listed, searched and shown in parts", async (t) => {
  const routes = Array.from({ length: 250 }, (_, index) => `@app.get('/r${index}/')\ndef h${index}():\n    return ''\n`);
  const project = new Project({
    "views.py": `from flask import Flask\napp = Flask('a')\n${routes.join("")}`,
    "tools.py": `import os\n@function_tool\ndef run(command):\n    """Runs\u202e <img src=x>"""\n    os.system(command)\n`,
  });
  const drive = async (page) => {
    await firstScan(page);
    assert.equal((await view(page, "Routes")).length, 200);
    await button(page, "Show more").click();
    assert.equal((await rowsIn(page)).length, 250);
    await page.getByLabel("Search the routes").fill("get /r249/");
    assert.deepEqual((await rowsIn(page)).map((row) => row.slice(0, 3)), [["GET", "/r249/", "h249"]]);
    const [[kind, name, , reaches, description]] = await view(page, "Inventory");
    assert.deepEqual([kind, name, reaches, description], ["tool", "run", "shell", "Runs\\u{202e} <img src=x>"]);
    await assertNoInjection(page);
    await assertFitsItsWidth(page);
  };
  await visit((await project.serve(t, "--scanners", "secrets")).address, drive, PHONE);
});
