// Drives Firefox over WebDriver, since Playwright works only with its own patched build.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { eventually } from "../browser/playground.mjs";

const [CONTROL, BACKSPACE] = ["\uE009", "\uE003"];

/** Starts `geckodriver` from PATH, and a headless Firefox that ends with the test `t`. */
export async function startFirefox(t) {
  const driver = spawn("geckodriver", ["--host", "127.0.0.1", "--port", "0", "--websocket-port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [listening] = await once(createInterface(driver.stdout), "line");
  const origin = `http://${listening.match(/127\.0\.0\.1:\d+/)[0]}`;
  const call = async (path, body, method = "POST") => {
    const { value } = await (await fetch(origin + path, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) })).json();
    assert.ok(!value?.error, value?.message);
    return value;
  };
  const options = { args: ["-headless", "-width", "1280", "-height", "900"], binary: process.env.FANOUT_FIREFOX };
  const opening = call("/session", { capabilities: { alwaysMatch: { timeouts: { implicit: 20_000 }, "moz:firefoxOptions": options } } });
  t.after(() => opening.then(({ sessionId }) => call(`/session/${sessionId}`, undefined, "DELETE")).finally(() => driver.kill()));
  const { sessionId, capabilities } = await opening;
  t.diagnostic(`Firefox ${capabilities.browserVersion}`);
  const send = (path, body = {}, method = "POST") => call(`/session/${sessionId}/${path}`, method === "GET" ? undefined : body, method);
  const find = (value) => send("element", { using: value.startsWith("//") ? "xpath" : "css selector", value });
  const act = async (selector, action, body) => send(`element/${Object.values(await find(selector))[0]}/${action}`, body);
  const run = (script, ...args) => send("execute/sync", { script: `return (${script})(...arguments)`, args });
  const text = (selector) => run((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  return {
    send,
    run,
    visit: (url) => send("url", { url }),
    click: (selector) => act(selector, "click"),
    press: (label) => act(`//*[self::button or self::a][starts-with(normalize-space(), "${label}")]`, "click"),
    type: (selector, text) => act(selector, "value", { text }),
    async replace(selector, text) {
      await act(selector, "click");
      const down = (value) => ({ type: "keyDown", value });
      const up = (value) => ({ type: "keyUp", value });
      const keys = ["a", BACKSPACE, ...text].flatMap((key) => [down(key), up(key)]);
      const actions = [down(CONTROL), ...keys.slice(0, 2), up(CONTROL), ...keys.slice(2)];
      await send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    enterFrame: async (frame) => send("frame", { id: frame }),
    shows: (selector, pattern) => eventually(() => text(selector), pattern),
  };
}
