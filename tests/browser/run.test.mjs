// A run laid over the plan: from its address, from files, and made up.
import assert from "node:assert/strict";
import { NARROW, assertAccessible, browserTest } from "./harness.mjs";
import { CLIPBOARD, COMMIT, Playground, SAMPLE, eventually, githubWith, mockGithub } from "./playground.mjs";

const ADDRESS = "https://github.com/NVIDIA/cccl/actions/runs/37000000001";
const RUN = "api.github.com/repos/NVIDIA/cccl/actions/runs/37000000001";
const pageAt = (number) => `${RUN}/jobs?per_page=100&page=${number}`;

/** The sample with 120 builds in `pull_request`, in two entries. */
const entry = (cxx, count) => {
  const options = Array.from({ length: count }, (_, at) => `'-DN=${at}'`);
  return `    - {jobs: [build], project: thrust, ctk: '13.0', std: 17, cxx: ${cxx}, cmake_options: [${options}]}\n`;
};
const MATRIX = SAMPLE.replace(/^ {2}pull_request:\n[^]*?^(?= {2}pull_request_lite:)/m, `  pull_request:\n${entry("gcc12", 118)}${entry("gcc13", 2)}`);

/** Each takes half an hour. Those with GCC 13 fail, and one of them is on each page. */
const job = (gcc, at) => ({
  id: gcc * 1000 + at,
  run_id: 37000000001,
  run_attempt: 1,
  head_sha: COMMIT,
  name: `Thrust nvcc GCC / [CTK13.0 GCC${gcc} C++17] Build(amd64): -DN=${at}`,
  conclusion: gcc === 13 ? "failure" : "success",
  started_at: "2026-10-01T00:00:00Z",
  completed_at: "2026-10-01T00:30:00Z",
});
const JOBS = [job(13, 0), ...Array.from({ length: 118 }, (_, at) => job(12, at)), job(13, 1)];

const github = () => ({
  [RUN]: { json: { id: 37000000001, path: "ci-workflow-pull-request.yml", event: "push", status: "completed", run_attempt: 1, head_sha: COMMIT } },
  [pageAt(1)]: { json: { total_count: 120, jobs: JOBS.slice(0, 100) } },
  [pageAt(2)]: { json: { total_count: 120, jobs: JOBS.slice(100) } },
  ...githubWith({ "ci/matrix.yaml": MATRIX }),
});

browserTest("a run's address leads to the copied override of its failures", CLIPBOARD, async ({ page, context, url }) => {
  await mockGithub(context, github());
  let sendLastPage;
  const lastPage = new Promise((resolve) => (sendLastPage = resolve));
  await context.route(/&page=2/, (route) => lastPage.then(() => route.fallback()));
  const playground = await Playground.open(page, url);
  await playground.fetch(`${ADDRESS}/job/5`);
  await playground.shows(".run-strip", /Loading 100 of 120 jobs/);
  sendLastPage();
  await playground.shows(".run-strip", /Failed.*2 red.*118 green.*60\.0 hours/s);
  await playground.shows(".entry-mark", "✓ 59 h\n✕2 · 1.0 h");
  await assertAccessible(page);

  await playground.button("2 red").click();
  await eventually(async () => (await playground.rows()).filter((row) => /GCC13.*red.*30 min/.test(row)).length, 2);
  await page.locator(".toolbar > .input").fill("");
  await playground.view("Coverage");
  await playground.shows(".coverage .error", /2 red/);
  await playground.view("Runners");
  await playground.shows(".runners", /Time by runner pool.*60\.0 hours.*Longest chain/s);

  await playground.button("Copy override of 2 failures").click();
  await eventually(playground.clipboard, /^ {2}override:\n {4}- \{.*gcc13.*\}\n$/);
  await playground.replace("Entry", await playground.clipboard());
  await playground.hasJobs(2);
  await playground.view("Jobs");
  assert.deepEqual((await playground.rows()).map((row) => row.match(/-DN=\d+/)[0]), ["-DN=0", "-DN=1"]);
});

browserTest("a link carries the run's address, and not its jobs", CLIPBOARD, async ({ page, context, url }) => {
  const requests = await mockGithub(context, github());
  const playground = await Playground.open(page, url);
  await playground.fetch(ADDRESS);
  await playground.shows(".run-strip", /2 red.*118 green/s);
  const link = await playground.share();
  assert.ok(link.length < 700, link);
  requests.length = 0;
  const other = await Playground.open(await context.newPage(), link);
  await other.shows(".run-strip", /2 red.*118 green/s);
  assert.ok(requests.includes(pageAt(2)));
  await other.button("Close the run").click();
  await other.shows(".run-strip, .entry-mark", "");
});

browserTest("a rate limit keeps what came, marked partial", { allowErrors: [/Failed to load resource/] }, async ({ page, context, url }) => {
  const answers = { ...github(), [pageAt(2)]: { status: 403, headers: { "retry-after": "600" } } };
  const requests = await mockGithub(context, answers);
  const playground = await Playground.open(page, url);
  await playground.fetch(ADDRESS);
  await playground.shows(".run-strip", /Failed.*Partial: 100 of 120 jobs.*1 red.*20 absent.*rate limit.*10 minutes/s);
  Object.assign(answers, github());
  await playground.button("Try again").click();
  await playground.shows(".run-strip", /^(?!.*Partial).*2 red.*118 green/s);
  assert.equal(requests.filter((request) => request === pageAt(1)).length, 1);
});

browserTest("pasted jobs wait for their matrix, and then price an edit", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.paste(JSON.stringify(JOBS));
  await playground.shows(".run-strip", /never laid over the sample/);
  await playground.drop({ "matrix.yaml": MATRIX });
  await playground.shows(".run-strip", /2 red.*118 green/s);
  await playground.replace("Matrix", MATRIX.replace(entry("gcc12", 118), ""));
  await playground.shows(".run-change", /This change: 118 jobs and 59\.0 hours fewer.*from about 60\.0 hours to about 1\.0 hours/);
  await playground.shows(".run-strip", /Failed.*2 red.*118 green/s);
  await playground.view("Review");
  await playground.shows(".review-section.times", /pull_request.*118 jobs and 59\.0 hours fewer/s);
  await playground.shows(".review-section.run", /thrust.*2 red.*override:.*gcc13/s);
});

browserTest("a run of any repository is laid over its workflow, and prices an edit", async ({ page, context, url }) => {
  const [name, api] = ["acme/tool", "api.github.com/repos/acme/tool/actions/runs/9"];
  const workflow = (versions) =>
    `name: CI\non: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    strategy: {matrix: {node: [${versions}]}}\n    steps: [{run: npm test}]\n`;
  const leg = (node, conclusion) => ({ ...job(12, node), run_id: 9, name: `test (${node})`, conclusion });
  const about = { id: 9, path: ".github/workflows/ci.yml", event: "push", status: "completed", conclusion: "failure", head_sha: COMMIT };
  const longer = `# ${"Longer than the other. ".repeat(9)}\n${workflow(1).replace("CI", "Other")}`;
  await mockGithub(context, {
    [api]: { json: about },
    [`${api}/jobs?per_page=100&page=1`]: { json: { total_count: 3, jobs: [leg(20, "success"), leg(22, "success"), leg(24, "failure")] } },
    ...githubWith({ ".github/workflows/ci.yml": workflow("20, 22, 24"), ".github/workflows/other.yml": longer }, { name }),
  });
  const playground = await Playground.open(page, url);
  await playground.fetch(`https://github.com/${name}/actions/runs/9`);
  await playground.shows(".run-strip", /Failed.*1 red.*2 green.*1\.5 hours.*Red: test \(24\)/s);
  await playground.button("1 red").click();
  await eventually(async () => (await playground.rows()).map((row) => /test \(24\).*red.*30 min/s.test(row)), [true]);
  await assertAccessible(page);
  await playground.replace("Workflow", workflow("22, 24"));
  await playground.view("Review");
  await playground.shows(".review-section.times", /ci\.yml on.*1 job and .*fewer/s);
});

browserTest("the example run is marked as made up", { viewport: NARROW, colorScheme: "dark" }, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.button("Load…").click();
  await playground.button("Show an example run").click();
  await playground.shows(".run-strip", /Example runMade up.*Failed.*red/s);
  await eventually(async () => (await page.locator(".run-strip").boundingBox()).y >= 0, true);
  await playground.view("Coverage");
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
});
