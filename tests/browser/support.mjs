// Runs the real binary on files made for one test, and opens pages that must not err or reach for anything.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

const { AGENTSEC, AGENTSEC_CACHE_DIR, CHROMIUM, PATH } = process.env;
// Unlike `import`, it looks in NODE_PATH.
const require = createRequire(import.meta.url);
const { chromium } = require("playwright-core");

/** Only a broken page makes a test wait this long. */
const FOR_EVER = 300_000;

/** As markup it would leave an attribute or an element, and add one that runs. It can be a file's name. */
export const MARKUP = `"'><img src=x onerror=alert(1)><svg onload=alert(2)>&amp;`;

/** `sink(...)` is high, `weak(...)` is low, and `danger(source())` has a trace. */
const RULES = [
  { id: "sink", severity: "ERROR", message: `Sunk </script></pre>${MARKUP}`, pattern: "sink(...)", metadata: { owasp: "A05:2025" } },
  { id: "weak", severity: "INFO", message: "Weak", pattern: "weak(...)" },
  {
    id: "flow",
    severity: "WARNING",
    message: "Flows",
    mode: "taint",
    "pattern-sources": [{ pattern: "source()" }],
    "pattern-sinks": [{ pattern: "danger(...)" }],
  },
].map((rule) => ({ ...rule, languages: ["python"] }));
export const FLAGS = ["--scanners", "rules,secrets", "--no-builtin-rules", "--rules", "../rules.yaml"];

export const misbehavingPlugin = () =>
  require("fzstd").decompress(readFileSync(new URL("../components/misbehaving.wasm.zst", import.meta.url)));

const scratch = mkdtempSync(join(tmpdir(), "agentsec-browser-"));
// A debug build takes long to compile the plugins, so they are kept beside it, unless a cache is named.
const cache = AGENTSEC_CACHE_DIR ?? join(dirname(AGENTSEC), "browser-cache");
const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** A folder with these files, beside a home folder of its own. */
export class Project {
  constructor(files) {
    this.root = join(mkdtempSync(join(scratch, "test-")), "project");
    this.options = { cwd: this.root, env: { PATH, HOME: join(this.root, "../home"), AGENTSEC_CACHE_DIR: cache } };
    for (const [name, content] of Object.entries({ "../rules.yaml": JSON.stringify({ rules: RULES }), ...files })) {
      mkdirSync(dirname(join(this.root, name)), { recursive: true });
      writeFileSync(join(this.root, name), content);
    }
    mkdirSync(this.root, { recursive: true });
  }

  /** Gives the file that the command wrote. */
  output(name, ...args) {
    const file = join(this.root, "..", name);
    const { status, stderr } = spawnSync(AGENTSEC, [...args, "--output", file], this.options);
    assert.ok([0, 1, 3].includes(status), String(stderr));
    return file;
  }

  /** Gives the server, which ends with the test, and the address that it printed. */
  async serve(test, ...args) {
    const server = spawn(AGENTSEC, ["serve", ...args], { ...this.options, stdio: ["ignore", "pipe", "ignore"] });
    const closed = once(server, "close");
    const stop = (signal) => (server.kill(signal), closed);
    test.after(() => stop("SIGKILL"));
    for await (const address of createInterface(server.stdout)) return { address, stop };
    assert.fail("the server printed no address");
  }
}

/**
 * Calls `drive` with the page, and then fails if that threw, broke its policy, raised a dialog or asked for anything
 * but its own file or server. Such a request is stopped before it leaves.
 */
export async function visit(address, drive, options = {}) {
  const context = await browser.newContext(options);
  const own = address.startsWith("file:") ? address.split("#")[0] : `${new URL(address).origin}/`;
  const faults = [];
  try {
    context.setDefaultTimeout(FOR_EVER);
    context.on("request", (request) => request.url().startsWith(own) || faults.push(`request: ${request.url()}`));
    await context.route((url) => !url.href.startsWith(own), (route) => route.abort());
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
    page.on("dialog", (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
    page.on("console", (message) => {
      // A refusal by the server is logged too, and is the test's to judge.
      if (message.type() === "error" && !message.text().startsWith("Failed to load")) faults.push(message.text());
    });
    await page.goto(address);
    await drive(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export async function themeOf(pageOrFrame) {
  const colour = await pageOrFrame.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
  return Number(colour.match(/\d+/)[0]) < 128 ? "dark" : "light";
}

export async function assertNoInjection(pageOrFrame) {
  assert.equal(await pageOrFrame.locator("img, [onerror], [onload]").count(), 0);
  assert.equal(await pageOrFrame.locator("script").count(), 1);
}

export async function assertFitsItsWidth(pageOrFrame) {
  assert.equal(await pageOrFrame.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth), 0);
}
