// The playground as a user meets it: its controls by name, and what it shows as text.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { ROOT } from "./harness.mjs";

export const SAMPLE = readFileSync(join(ROOT, "static/sample-matrix.yaml"), "utf8");
/** The sample with one job, a libcu++ build, in `pull_request`. */
export const ONE_JOB = SAMPLE.replace(
  /^ {2}pull_request:\n[^]*?^(?= {2}pull_request_lite:)/m,
  "  pull_request:\n    - {jobs: [build], project: libcudacxx}\n",
);
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const COMMIT = "0123456789abcdef0123456789abcdef01234567";

/** Version 1 of the links' format, written without the page's own encoder. */
export const fragment = (fields, mode = "playground") => `#v1.${mode}.${deflateSync(JSON.stringify(Object.entries(fields))).toString("base64url")}`;

const PATIENCE_MS = 20_000;

/** Retries until `read` gives the value, or text that matches the pattern. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await delay(40)) {
    const actual = await read();
    try {
      return expected instanceof RegExp ? assert.match(actual, expected) : assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Playground {
  static async open(page, url) {
    await page.goto(url);
    const playground = new Playground(page);
    await playground.editor("Entry").waitFor();
    return playground;
  }

  constructor(page) {
    this.page = page;
  }

  editor = (name) => this.page.getByRole("textbox", { name, exact: true });
  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true });
  view = (name) => this.page.getByRole("tab", { name }).click();
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
  shows = (selector, expected) => eventually(async () => (await this.texts(selector)).join("\n"), expected);
  texts = (selector) => this.page.locator(selector).allTextContents();
  hasJobs = (count) => this.shows(".total", count === 1 ? "1 job" : `${count.toLocaleString("en")} jobs`);
  hasEntry = (text) => this.shows(".entry-pane .cm-line", text);

  /** The drawn rows, each as its cells with a blank between them. */
  rows = (selector = "") =>
    this.page
      .locator(`.job-row:not(.head)${selector}`)
      .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join(" ").trim()));

  /** Pastes over all of an editor's text. */
  async replace(name, text) {
    await this.editor(name).focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.paste(text);
  }

  paste = (text) =>
    this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);

  async pick(name, content) {
    await this.button("Load…").click();
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button("Choose a file").click()]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** Drops files, given as their texts by their names. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.locator("main").dispatchEvent("drop", { dataTransfer });
  }

  async mode(name) {
    await this.page.getByRole("link", { name, exact: true }).click();
    await this.shows("nav [aria-current=page]", name);
  }

  storedDrafts = () => this.page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("fanout:draft:")));

  async fillStorage() {
    await this.page.evaluate(() => {
      for (let size = 1 << 23; size >= 1; size >>= 1) {
        try {
          localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
        } catch {
          // Too large for what is left; the next is half the size.
        }
      }
    });
  }

  async fetch(address) {
    if (!(await this.field("Address").isVisible())) await this.button("Load…").click();
    await this.field("Address").fill(address);
    await this.page.keyboard.press("Enter");
  }

  async share() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.button("Share").click();
    await eventually(this.clipboard, /#v1\./);
    return this.clipboard();
  }

  async download(item, menu = "Export") {
    await this.button(menu).click();
    const menuItem = this.page.getByRole("menuitem", { name: item });
    const [download] = await Promise.all([this.page.waitForEvent("download"), menuItem.click()]);
    return readFileSync(await download.path(), "utf8");
  }

  /** The middle of the first `word` in an editor, on screen. */
  pointAt = (name, word) =>
    this.editor(name).evaluate(async (editor, word) => {
      // The editor scrolls to its cursor in the frame after a key.
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const texts = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && !texts.currentNode.data.includes(word));
      const range = new Range();
      range.setStart(texts.currentNode, texts.currentNode.data.indexOf(word));
      range.setEnd(texts.currentNode, range.startOffset + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, word);
}

/** Answers for GitHub from `answers`, by URL without its scheme, and lists the requests. */
export async function mockGithub(context, answers) {
  const requests = [];
  await context.route(/^https:\/\/(api\.github|raw\.githubusercontent)\.com\//, (route) => {
    // gloo ends a query with an empty parameter.
    const address = route.request().url().replace("https://", "").replace(/&$/, "");
    requests.push(address);
    const answer = answers[address] ?? { status: 404 };
    if (answer === "offline") return route.abort("internetdisconnected");
    const headers = { "access-control-allow-origin": "*", "access-control-expose-headers": "*", ...answer.headers };
    return route.fulfill({ ...answer, headers });
  });
  return requests;
}

export const MAIN_REF = "api.github.com/repos/NVIDIA/cccl/commits/main";
export const COMMIT_FILE = `raw.githubusercontent.com/NVIDIA/cccl/${COMMIT}/ci/matrix.yaml`;
export const githubWithMain = () => githubWith({ "ci/matrix.yaml": ONE_JOB });

/** The answers for a repository whose `main` has these texts, by path. */
export function githubWith(files, { name = "NVIDIA/cccl", commit = COMMIT, required = [] } = {}) {
  const api = `api.github.com/repos/${name}`;
  const checks = required.map((context) => ({ context, app_id: 15368 }));
  return {
    [api]: { json: { full_name: name, default_branch: "main" } },
    [`${api}/commits/main`]: { body: commit },
    [`${api}/commits/HEAD`]: { body: commit },
    [`${api}/rules/branches/main?per_page=100`]: { json: [] },
    [`${api}/branches/main`]: { json: { protected: checks.length > 0, protection: { required_status_checks: { checks } } } },
    [`${api}/git/trees/${commit}?recursive=1`]: { json: { tree: Object.keys(files).map((path) => ({ path, mode: "100755" })) } },
    ...Object.fromEntries(Object.entries(files).map(([path, body]) => [`raw.githubusercontent.com/${name}/${commit}/${path}`, { body }])),
  };
}

/** The same for its pull request 12, which turns the files `base` into `head`. */
export function githubWithPull(base, head, { name = "NVIDIA/cccl", title = "Test more", message = title, required } = {}) {
  const [api, tip, mergeBase] = [`api.github.com/repos/${name}`, "b".repeat(40), "c".repeat(40)];
  const changed = Object.keys({ ...base, ...head }).filter((path) => base[path] !== head[path]).sort();
  const files = changed.map((filename) => ({ filename, status: filename in base ? (filename in head ? "modified" : "removed") : "added" }));
  const repo = { full_name: name, default_branch: "main" };
  const answers = {
    ...githubWith(base, { name, commit: mergeBase }),
    ...githubWith(head, { name, required }),
    [`${api}/pulls/12`]: { json: { title, head: { sha: COMMIT, ref: "topic", repo }, base: { sha: tip, ref: "main", repo }, changed_files: files.length } },
    [`${api}/compare/${tip}...${COMMIT}`]: { json: { merge_base_commit: { sha: mergeBase }, commits: [{ sha: COMMIT, commit: { message } }], files: files.slice(0, 300) } },
  };
  for (let page = 0; page * 100 < files.length; page++) {
    answers[`${api}/pulls/12/files?per_page=100&page=${page + 1}`] = { json: files.slice(page * 100, page * 100 + 100) };
  }
  return answers;
}
