// Stepping through a flow of data that crosses files.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { Project, visit } from "./support.mjs";

const secret = ["glpat", randomBytes(15).toString("base64").replaceAll(/\W/g, "x")].join("-");
const view = (name) => `from flask import request\nimport jobs\n# above ${name}\n\n\njobs.start(request.args['a'])\n`;
const project = new Project({
  "admin.py": view("admin"),
  "views.py": view("views"),
  "jobs.py": `import os\ndef start(name):\n${"    pass\n".repeat(12)}    os.system(name)\n\n\nkey = "${secret}"\n`,
});
const json = project.output("report.json", "scan", "--scanners", "rules", "--format", "json");
rmSync(project.root + "/jobs.py");
const render = (file, name) => pathToFileURL(project.output(name, "report", "render", file, "--format", "html")).href;
const report = `${render(json, "report.html")}#F1`;

const MAIN = "#F1 .body > .flow";
const status = (page, flow = MAIN) => page.locator(`${flow} [role=status]`).innerText();
const code = (page, flow = MAIN) => page.locator(`${flow} .trace`).innerText();

test("with the source gone, each step in turn shows the masked code around it", () =>
  visit(report, async (page) => {
    assert.equal(await status(page), "Step 1 of 3: admin.py:6");
    assert.match(await code(page), /# above admin/);
    assert.doesNotMatch(await code(page), /key = /);
    const next = page.getByRole("button", { name: "Next step" });
    await next.click();
    assert.equal(await status(page), "Step 2 of 3: jobs.py:2");
    await next.click();
    await page.keyboard.press("Enter");
    assert.equal(await status(page), "Step 3 of 3: jobs.py:15");
    assert.doesNotMatch(await code(page), /# above admin/);
    assert.match(await page.locator(`${MAIN} [aria-current] [data-line="18"]`).innerText(), /^key = "\*+"/);
    assert.ok(!(await page.content()).includes(secret));
  }));

test("keys and a click choose a step, also of another way to the sink", () =>
  visit(report, async (page) => {
    for (const key of "nnnp") await page.keyboard.press(key);
    assert.match(await status(page), /^Step 2 /);
    await page.locator(`${MAIN} .stop`).first().click();
    assert.match(await status(page), /^Step 1 /);
    await page.getByText("Also reached from views.py:6").click();
    assert.match(await code(page, ".way"), /# above views/);
    await page.keyboard.press("n");
    assert.deepEqual([await status(page), await status(page, ".way")], ["Step 1 of 3: admin.py:6", "Step 2 of 3: jobs.py:2"]);
  }));

test("a stored report, which has no code around its steps, can be stepped through", () =>
  visit(render(fileURLToPath(new URL("../stored/1/scan.json", import.meta.url)), "stored.html"), async (page) => {
    await page.getByRole("button", { name: "Open all" }).click();
    const flow = page.locator(".flow").first();
    await flow.getByRole("button", { name: "Next step" }).click();
    assert.match(await flow.getByRole("status").innerText(), /^Step 2 of/);
    assert.ok(await flow.locator("[aria-current] mark").isVisible());
  }));
