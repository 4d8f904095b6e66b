// The served page when the user slips, or something goes wrong.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ENDLESS, LAPTOP, button, endlessProject, folderIs, reportIn, run, scan, seen } from "./serve-support.mjs";
import { FLAGS, Project, themeOf, visit } from "./support.mjs";

const FILES = { "a/src/app.py": "sink(1)\nweak(2)\n", "b/src/app.py": "print(1)\n" };
const REPORTS = "../home/.local/share/agentsec/reports";

const runsOf = (page) => page.evaluate(async () => (await (await fetch(`/api/runs${location.search}`)).json()).runs);

async function startIn(page, folder) {
  await page.locator("#folder").fill(folder);
  await button(page, "Start").click();
}

test("in a low window, a bad folder is explained beside its field, and a sloppy one is accepted", async (t) => {
  const project = new Project(FILES);
  const drive = async (page) => {
    await folderIs(page, "project");
    for (const [folder, message] of [
      ["missing", /^There is no folder missing;/],
      [join(project.root, ".."), /start the server again as agentsec serve FOLDER/],
      ["", /name a folder/],
    ]) {
      await startIn(page, folder);
      await page.locator("#folder[aria-invalid]:focus").waitFor();
      assert.match(await seen(page.locator("#folder-error")), message);
    }
    for (const folder of ["  a/src ", "project"]) await run(page, () => startIn(page, folder));
    assert.deepEqual(await page.locator("#runs b").allInnerTexts(), ["project", "src"]);
    assert.ok(await page.locator("#folder-error").isHidden());
  };
  await visit((await project.serve(t, ...FLAGS)).address, drive, LAPTOP);
});

test("an address with no token gets a page that says what to do", async (t) => {
  const { address } = await new Project({}).serve(t);
  await visit(address.split("?")[0], async (page) => {
    assert.match(await seen(page.getByRole("alert")), /open the whole address that agentsec serve printed/);
  });
});

test("a second press of Start starts nothing while its run is under way", async (t) => {
  const { address } = await endlessProject().serve(t, ...ENDLESS);
  await visit(address, async (page) => {
    await folderIs(page, "project");
    await button(page, "Start").dblclick();
    await page.locator("#bar[value='8']").waitFor();
    await button(page, "Start").click();
    await page.locator("main:focus").waitFor();
    assert.equal((await runsOf(page)).length, 1);
  });
});

test("the second click of a double click does nothing, however late it lands", async (t) => {
  const { address } = await new Project(FILES).serve(t, ...FLAGS);
  await visit(address, async (page) => {
    const asked = [];
    const secondClick = async () => {
      page.on("request", (request) => asked.push(new URL(request.url()).pathname));
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
      await runsOf(page);
      page.removeAllListeners("request");
    };
    await button(page, "a").click();
    await folderIs(page, "a");
    await button(page, "src").hover();
    await secondClick();
    await run(page);
    await button(page, "Start").hover();
    await secondClick();
    assert.deepEqual(asked.filter((path) => !path.startsWith("/api/runs")), []);
    assert.equal(await page.locator("#title").innerText(), "Scan of a");
  });
});

test("after a run, j and Enter open the first finding", async (t) => {
  const { address } = await new Project(FILES).serve(t, ...FLAGS);
  await visit(address, async (page) => {
    await folderIs(page, "project");
    for (const refocus of [() => {}, () => button(page, "Start").focus()]) {
      await run(page, () => button(page, "Start").click());
      await reportIn(page).locator("#filters").waitFor();
      await refocus();
      await page.keyboard.press("j");
      await reportIn(page).locator("#F1 > summary:focus").waitFor();
      await page.keyboard.press("Enter");
      await reportIn(page).locator("#F1[open]").waitFor();
    }
    assert.equal((await runsOf(page)).length, 2);
  });
});

test("an invalid agentsec.toml is reported, even if the folder's list comes last", async (t) => {
  const { address } = await new Project({ "bad/agentsec.toml": "exclude = [", "bad/inner/a.py": "" }).serve(t, ...FLAGS);
  const drive = async (page) => {
    await folderIs(page, "project");
    await page.route("**/api/folders?*", (route) => page.locator("#error").waitFor().then(() => route.continue()));
    await startIn(page, "bad");
    await button(page, "inner").waitFor();
    assert.match(await seen(page.locator("#error")), /agentsec\.toml:1:/);
  };
  await visit(address, drive, LAPTOP);
});

for (const [signal, message, kept] of [
  ["SIGTERM", /has stopped.*partial report is saved/, ["1 finding, incomplete"]],
  ["SIGHUP", /has stopped.*partial report is saved/, ["1 finding, incomplete"]],
  ["SIGKILL", /does not answer/, []],
]) {
  test(`after ${signal} the page says that the server is gone, and what is kept`, async (t) => {
    const project = endlessProject();
    const { address, stop } = await project.serve(t, ...ENDLESS);
    await visit(address, async (page) => {
      await folderIs(page, "project");
      await button(page, "Start").click();
      await page.locator("#bar[value='8']").waitFor();
      await stop(signal);
      assert.match(await seen(page.locator("#trouble")), message);
      assert.doesNotMatch(await page.locator("body").innerText(), /Scanning|\brunning\b/);
    });
    await visit((await project.serve(t)).address, async (page) => {
      assert.deepEqual((await runsOf(page)).map(({ outcome }) => outcome), kept);
    });
  });
}

test("a report that is not saved, a deleted one and an unknown run each get a message", async (t) => {
  const project = new Project({ ...FILES, [REPORTS]: "a file is in the way" });
  const { address } = await project.serve(t, ...FLAGS);
  await visit(address, async (page) => {
    await scan(page, "a");
    assert.match(await seen(page.locator("#unsaved")), /^Download this report.*is not saved/);
    rmSync(join(project.root, REPORTS));
    await run(page);
    assert.ok(await page.locator("#unsaved").isHidden());

    rmSync(join(project.root, REPORTS), { recursive: true });
    await page.reload();
    assert.match(await seen(page.locator("#trouble")), /report was deleted/);
    assert.ok(await page.locator("#downloads").isHidden());
    await page.goto(`${address}#f00d`);
    await page.locator("#trouble", { hasText: "There is no such run" }).waitFor();
  });
});

test("two folders of one name are told apart, and a reload keeps the theme and the folder", async (t) => {
  const { address } = await new Project(FILES).serve(t, "a/src", "b/src", ...FLAGS);
  await visit(address, async (page) => {
    await scan(page, "a/src");
    await button(page, "Up").click();
    await scan(page, "b/src");
    await button(page, "Switch theme").click();
    await page.reload();
    await folderIs(page, "b/src");
    await reportIn(page).locator("html[data-theme=dark]").waitFor();
    assert.equal(await themeOf(page), "dark");
    assert.deepEqual(await page.locator("#runs b").allInnerTexts(), ["b/src", "a/src"]);
    assert.match(await page.locator("#heading").innerText(), /Scan of b\/src\s[^]*project\/b\/src · .*20\d\d/);
  });
});
