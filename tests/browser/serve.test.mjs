// The page of `agentsec serve`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ENDLESS, button, endlessProject, folderIs, reportIn, scan } from "./serve-support.mjs";
import { FLAGS, MARKUP, Project, assertFitsItsWidth, assertNoInjection, themeOf, visit } from "./support.mjs";

const FILES = { [`${MARKUP}/${MARKUP}.py`]: "sink(1)\nweak(2)\n", "clean/app.py": "print(1)\n" };

test("a folder whose name is markup is chosen, scanned, filtered and downloaded", async (t) => {
  const { address } = await new Project(FILES).serve(t, ...FLAGS);
  await visit(address, async (page) => {
    await scan(page, MARKUP);
    const report = reportIn(page);
    await report.getByRole("checkbox", { name: "low" }).uncheck();
    assert.deepEqual(await report.locator(".place:visible").allInnerTexts(), [`${MARKUP}.py:1`]);
    assert.equal(await page.locator("#title").innerText(), `Scan of ${MARKUP}`);
    await page.locator("#runs a", { hasText: "2 findings" }).waitFor();
    assert.equal(await page.locator("#runs b").innerText(), MARKUP);
    await assertNoInjection(page);
    await assertNoInjection(report);

    await report.locator("#F1 > summary").click();
    await report.getByRole("button", { name: "Copy fix prompt" }).click();
    await report.locator("#announcer:not(:empty)").waitFor({ state: "attached" });
    assert.equal(await report.locator("#announcer").textContent(), "Copied");

    const endings = [];
    for (const link of await page.locator("#downloads a").all()) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      assert.match(readFileSync(await download.path(), "utf8"), /Sunk/);
      endings.push(download.suggestedFilename().split(".").pop());
    }
    assert.deepEqual(endings, ["txt", "json", "sarif", "md", "html", "txt", "json"]);
  });
});

test("earlier runs are there after a restart, and Back returns to the last one shown", async (t) => {
  const project = new Project(FILES);
  const first = await project.serve(t, ...FLAGS);
  await visit(first.address, async (page) => {
    await scan(page, MARKUP);
    await button(page, "Up").click();
    await scan(page, "clean");
    await page.locator("#runs a", { hasText: "0 findings" }).waitFor();
    await first.stop();
    await button(page, "Start").click();
    assert.match(await page.getByRole("alert").innerText(), /does not answer/);
  });
  await visit((await project.serve(t)).address, async (page) => {
    await page.locator("#runs a").last().click();
    await reportIn(page).getByText("Fails the gate").waitFor();
    await page.locator("#runs a").first().click();
    await reportIn(page).getByText("Passes the gate").waitFor();
    await page.evaluate(() => history.back());
    await reportIn(page).getByText("Fails the gate").waitFor();
    assert.equal(await page.locator("#runs [aria-current=true] b").innerText(), MARKUP);
  });
});

test("progress is live, survives a reload, and ends with Cancel", async (t) => {
  const { address } = await endlessProject().serve(t, ...ENDLESS);
  await visit(address, async (page) => {
    await folderIs(page, "project");
    await button(page, "Start").click();
    await page.locator("#bar[value='8'][max='12']").waitFor();
    await page.reload();
    await page.locator("#bar[value='8'][max='12']").waitFor();
    assert.equal(await page.locator("#stage").innerText(), "Scanning 2 files");
    await button(page, "Cancel").click();
    assert.match(await reportIn(page).getByRole("alert").innerText(), /This scan is incomplete/);
    await page.locator("#runs a", { hasText: "1 finding, incomplete" }).waitFor();
  });
});

test("what cannot be done says why", async (t) => {
  const { address } = await new Project(FILES).serve(t, "--scanners", "secrets", "--import-sarif", "../rules.yaml");
  await visit(address, async (page) => {
    assert.ok(await page.getByRole("radio", { name: "Threat model" }).isDisabled());
    await folderIs(page, "project");
    for (const name of ["Design", "URL"]) assert.ok(await page.getByRole("radio", { name }).isDisabled());
    await page.locator("#folder").fill("..");
    await page.keyboard.press("Enter");
    assert.match(await page.getByRole("alert").innerText(), /not under a folder/);
    await button(page, "clean").click();
    await folderIs(page, "clean");
    await button(page, "Start").click();
    assert.match(await page.locator("#failure:visible").innerText(), /^Nothing was scanned: .*rules\.yaml/);
    assert.ok(await page.locator("#downloads").isHidden());
  });
});

test("the keyboard alone chooses among roots and starts a scan", async (t) => {
  const { address } = await new Project(FILES).serve(t, "clean", MARKUP, ...FLAGS);
  await visit(address, async (page) => {
    await page.locator("#folders button").first().waitFor();
    for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await folderIs(page, "clean");
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    assert.match(await reportIn(page).getByLabel("Summary").innerText(), /0 findings in 1 scanned file/);
  });
});

test("on a phone in the dark, the page and its report fit, and switch theme together", async (t) => {
  const { address } = await new Project(FILES).serve(t, ...FLAGS);
  const drive = async (page) => {
    await scan(page, MARKUP);
    await assertFitsItsWidth(page);
    await assertFitsItsWidth(reportIn(page));
    assert.deepEqual([await themeOf(page), await themeOf(reportIn(page))], ["dark", "dark"]);
    await button(page, "Switch theme").click();
    await reportIn(page).locator("html[data-theme=light]").waitFor();
    assert.deepEqual([await themeOf(page), await themeOf(reportIn(page))], ["light", "light"]);
  };
  await visit(address, drive, { colorScheme: "dark", viewport: { width: 360, height: 700 } });
});
