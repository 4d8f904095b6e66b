// Runs that the served page starts from a design, a picture, a follow-up or a URL.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";

import { LAPTOP, button, folderIs, listen, modelServer, reportIn, run, seen } from "./serve-support.mjs";
import { FLAGS, Project, assertNoInjection, visit } from "./support.mjs";

const DESIGN = "Anyone may ask for an invoice.";
const PLAN = {
  name: "Billing <img src=x onerror=alert(1)>",
  purpose: "It shows invoices.",
  app_type: "web",
  subsystems: ["Views", "Store", "Mail"].map((name) => ({ name, purpose: "It does its part." })),
  elements: [{ name: "Customer", kind: "actor" }, { name: "API", kind: "process" }],
  flows: [{ from: "Customer", to: "API", data: "An id" }],
  trust_boundaries: [{ name: "Server", elements: ["API"] }],
};
const THREAT = {
  title: "Any invoice can be read",
  category: "information_disclosure",
  element: "API",
  scenario: "A customer counts through the ids.",
  impact: "All invoices leak.",
  dread: { damage: 7, reproducibility: 9, exploitability: 8, affected_users: 7, discoverability: 6 },
  mitigation: "Filter by owner.",
  test: { given: "two customers", when: "one asks for the other's invoice", then: "it is refused" },
  citations: [{ line: 1, quote: DESIGN }],
};

/** Finds one high threat in a design, and withdraws it on a follow-up. */
function modeller() {
  const [threats, withdrawals] = [[["report_threat", THREAT]], [["withdraw_threat", { id: "TH1", reason: "The ids are random." }]]];
  const answers = {
    describe_picture: { is_readable: true, facts: [DESIGN] },
    submit_plan: PLAN,
    finish_subsystem: { summary: "I read it." },
    finish_model: { summary: "Check ownership first." },
    finish_follow_up: { answer: "Then it does not hold.", summary: "Nothing is left." },
  };
  return (tools) => {
    const last = tools.find((tool) => tool in answers);
    return { finish_subsystem: threats, finish_follow_up: withdrawals }[last]?.pop() ?? [last, answers[last]];
  };
}

async function withModel(t, drive) {
  const model = await modelServer(t, modeller());
  const { address } = await new Project({ "app.py": "x = 1\n" }).serve(t, "--scanners", "secrets", ...model.flags);
  const choose = async (page) => {
    await folderIs(page, "project");
    await page.getByRole("radio", { name: "Design" }).check();
    await drive(page, model.requests);
  };
  await visit(address, choose, LAPTOP);
}

test("a typed design gets a threat model, whose badge is not green, and a follow-up revises it", (t) =>
  withModel(t, async (page, requests) => {
    await button(page, "Start").click();
    assert.match(await seen(page.locator("#description-error")), /is empty/);
    await page.getByLabel("Description").fill(DESIGN);
    await page.reload();
    await run(page, () => button(page, "Start").dblclick());
    await reportIn(page).getByText(THREAT.title).filter({ visible: true }).first().waitFor();
    assert.equal(await page.locator("#title").innerText(), `Threat model of ${PLAN.name}`);
    assert.equal(await page.locator("#runs .badge").getAttribute("class"), "badge bad");
    await assertNoInjection(page);

    await page.getByLabel("A question or a correction").fill("The ids are random.");
    await run(page, () => button(page, "Revise").click());
    await reportIn(page).getByText("Then it does not hold.").waitFor();
    assert.equal(requests.filter(({ tools }) => tools.some((tool) => tool.function.name === "submit_plan")).length, 1);
    await page.getByRole("button", { name: "Changes" }).click();
    await page.locator("#view tr", { hasText: "no longer reported" }).getByText(THREAT.title).waitFor();
    await page.locator("#runs a").last().click();
    await reportIn(page).getByText(THREAT.scenario).first().waitFor({ state: "attached" });
  }));

test("the page says that a picture cannot be masked before it is sent", (t) =>
  withModel(t, async (page, requests) => {
    const choose = (name, buffer) => page.locator("#images").setInputFiles({ name, mimeType: "image/png", buffer });
    for (const [buffer, message] of [[Buffer.from("text"), /is not a PNG/], [Buffer.alloc(4 << 20), /is over 3\.75 MiB/]]) {
      await choose("wrong.png", buffer);
      await button(page, "Start").click();
      assert.match(await seen(page.locator("#images-error")), message);
    }
    await button(page, "Remove").click();
    assert.ok(await page.locator("#unmasked").isHidden());

    const picture = await page.screenshot();
    await choose("diagram.png", picture);
    assert.match(await seen(page.locator("#unmasked")), /cannot be masked/);
    assert.equal(requests.length, 0);
    await run(page);
    assert.ok(JSON.stringify(requests[0]).includes(picture.toString("base64")));
    await reportIn(page).getByText(THREAT.title).filter({ visible: true }).first().waitFor();
  }));

test("a URL is fetched and scanned, and its credentials are neither shown nor kept", async (t) => {
  const project = new Project({ "../shop/app.py": "sink(1)\n" });
  const cwd = join(project.root, "..");
  const certify = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...certify.split(" "), "-addext", "basicConstraints=critical,CA:FALSE"], { cwd, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(cwd, name)));
  const archive = execFileSync("tar", ["-czf", "-", "shop"], { cwd });
  const host = createServer({ key, cert }, ({ url }, response) => {
    if (url === "/shop.tar.gz?signature=hush") response.end(archive);
    else response.writeHead(404).end();
  });
  const site = `127.0.0.1:${await listen(t, host)}`;
  const { address } = await project.serve(t, ...FLAGS, "--allow-urls", "--ca-file", "../cert.pem");
  const drive = async (page) => {
    const start = (url) => page.getByLabel("Address").fill(url).then(() => button(page, "Start").click());
    await folderIs(page, "project");
    await page.locator("#folder").fill(`https://me:hush@${site}/shop.tar.gz`);
    await page.locator("#folder").blur();
    assert.match(await seen(page.locator("#folder-error")), /That is a URL/);
    await page.getByRole("radio", { name: "URL" }).check();
    await start(`http://${site}/shop.tar.gz`);
    assert.match(await seen(page.locator("#url-error")), /https:\/\//);
    await start(`https://${site}/missing.tar.gz`);
    assert.match(await seen(page.locator("#failure")), /404/);

    await run(page, () => start(` https://${site}/shop.tar.gz?signature=hush `));
    assert.match(await reportIn(page).locator("#F1 .place").innerText(), /app\.py:1/);
    assert.equal(await page.locator("#title").innerText(), `Scan of ${site}/shop.tar.gz`);
    assert.deepEqual(await page.locator("#views button:visible").allInnerTexts(), ["Report", "Changes"]);
    const kept = await page.evaluate(() => JSON.stringify(sessionStorage) + document.body.innerHTML);
    assert.doesNotMatch(kept + (await reportIn(page).locator("html").innerHTML()), /hush/);
  };
  await visit(address, drive, LAPTOP);
});
