// Steps that the tests of the served page share, and a model on loopback.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

import { Project, misbehavingPlugin } from "./support.mjs";

export const LAPTOP = { viewport: { width: 1366, height: 625 } };
export const PHONE = { viewport: { width: 390, height: 760 } };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const reportIn = (page) => page.frameLocator("iframe");
export const folderIs = (page, name) =>
  page.waitForFunction((end) => document.getElementById("folder").value.endsWith(end), `/${name}`);

/** Does what starts a run, and waits for its report. Just after a scroll, Chromium may give a click to the frame that was there. */
export async function run(page, start = () => button(page, "Start").press("Enter")) {
  const before = page.url();
  await start();
  await page.waitForURL((url) => url.href !== before);
  await page.locator(`iframe[src*="${new URL(page.url()).hash.slice(1)}"]`).contentFrame().locator("html.framed").waitFor();
}

export async function scan(page, folder) {
  await button(page, folder).click();
  await folderIs(page, folder);
  await run(page);
}

/** Gives the text of an element, all of which must be in the window with nothing over it. */
export async function seen(locator) {
  await locator.waitFor();
  const isClear = await locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  });
  assert.ok(isClear, `${locator} is out of view`);
  return locator.innerText();
}

/** With these flags, its scan finds one thing and then never ends. */
export const ENDLESS = ["--plugins", "../plugins.toml", "--scanners", "misbehaving"];

export function endlessProject() {
  const plugins = `[plugins.misbehaving]\nsource = "misbehaving.wasm"\nlimits = { time = "1h" }\n`;
  const outside = { "../plugins.toml": plugins, "../misbehaving.wasm": misbehavingPlugin() };
  return new Project({ ...outside, "first.act": "say done", "second.act": "loop" });
}

/** Gives its port. It ends with the test. */
export async function listen(test, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => (server.closeAllConnections(), server.close()));
  return server.address().port;
}

/** `answer(tools)` gives the name and the arguments of the model's call. */
export async function modelServer(test, answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push(body);
    const [name, input] = answer(body.tools.map((tool) => tool.function.name));
    const call = { id: `call_${requests.length}`, type: "function", function: { name, arguments: JSON.stringify(input) } };
    const choice = { index: 0, message: { role: "assistant", content: null, tool_calls: [call] }, finish_reason: "tool_calls" };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [choice], usage: { prompt_tokens: 1000, completion_tokens: 10 } }));
  });
  const url = `http://127.0.0.1:${await listen(test, server)}/v1`;
  return { requests, flags: ["--model", "openai-compatible/main", "--base-url", url, "--no-model-cache"] };
}
