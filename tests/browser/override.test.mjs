// Previewing an override: writing it, mending it, and taking it away.
import assert from "node:assert/strict";
import { browserTest } from "./harness.mjs";
import { CLIPBOARD, ONE_JOB, Playground, eventually, githubWithMain, mockGithub } from "./playground.mjs";

const ANNOTATED = `- {jobs: ['test'], project: 'thrust', std: 'max', cxx: ['gcc', 'clang'], gpu: 'h100', sm: 'gpu', cmake_options: '-DCMAKE_CUDA_FLAGS="-lineinfo"'}`;

browserTest("typing the annotated example gives its six jobs", async ({ page, url, server }) => {
  const playground = await Playground.open(page, url);
  await playground.shows(".matrix-pane", /Sample of 2026-09-03.*A file that you load replaces this sample/s);
  await playground.editor("Entry").fill("");
  await playground.hasJobs(114);
  await page.keyboard.type(ANNOTATED);
  await playground.hasEntry(ANNOTATED);
  const job = (name, host, runner) => `Thrust ${name} -DCMAKE_CUDA_FLAGS="-lineinfo" 13.4 ${host} nvcc 23 90 linux-amd64-${runner}`;
  const stage = (host) => [job("build", host, "cpu16"), job("test_cpu", host, "cpu16"), job("test_gpu", host, "gpu-h100-latest-1")];
  await eventually(playground.rows, [...stage("Clang22"), ...stage("GCC16")]);
  await playground.shows(".summary", /6 jobs 2 on GPUs 5% of pull_request \(114\).*CI accepts this.*blocks the merge/s);
  await playground.shows(".entry-pane .job-count", "6");
  assert.equal(server.requests.filter((path) => path.endsWith(".wasm")).length, 1, "the embed's program is not fetched");
});

browserTest("an override is previewed from start to finish", CLIPBOARD, async ({ page, context, url }) => {
  await mockGithub(context, githubWithMain());
  const playground = await Playground.open(page, url);
  await playground.button("CCCL main").click();
  await playground.hasJobs(1);

  const typo = "{jobs: [test], project: thurst, gpu: t4} # é🏃";
  await playground.replace("Entry", typo);
  await playground.shows(".summary", /CI would reject this/);
  await playground.shows(".cm-lintRange-error", "thurst");
  await playground.button("Change to thrust").click();
  await playground.hasJobs(3);
  await page.keyboard.press("ControlOrMeta+z");
  await playground.hasEntry(typo);
  await playground.button("Change to thrust").click();

  await page.getByRole("row", { name: /test_gpu/ }).click();
  await playground.shows(".details", /is an alias of CTK 13\.4.*C\+\+17.*devcontainers:.*Machine code75 80 90.*launch\.sh -d -c 13\.4 -H gcc16 --gpus all/s);
  await playground.button("Copy local command").click();
  await eventually(playground.clipboard, /^\.devcontainer\/launch\.sh .* -- \.\/ci\/build_thrust\.sh -pedantic\n.* -- \.\/ci\/test_thrust\.sh -gpu-only -pedantic$/);
  await playground.button("Copy as override").click();
  await eventually(playground.clipboard, "  override:\n    - {jobs: [test], project: thrust, gpu: t4} # é🏃\n");

  const [group] = Object.values(JSON.parse(await playground.download(/workflow\.json/)));
  assert.equal(group.two_stage[0].consumers.length, 2);
  assert.equal((await playground.download(/jobs\.csv/)).trim().split("\n").length, 4);
  assert.match(await playground.download(/jobs\.md/), /\|.*t4-latest-1/);
  assert.match(await playground.download(/jobs\.yaml/), /runner: .*t4-latest-1/);
});

browserTest("the edited matrix is copied and saved, and one button puts the entries in it", CLIPBOARD, async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.pick("mine.yaml", ONE_JOB);
  await playground.hasJobs(1);
  await playground.editor("Matrix").press("ControlOrMeta+Home");
  await playground.paste("# my edit\n");
  await playground.replace("Entry", "# why\n- {jobs: [build], project: cudax} # quick");
  const edited = `# my edit\n${ONE_JOB}`;
  const joined = edited.replace(/^ {2}override:\n/m, "$&    # why\n    - {jobs: [build], project: cudax} # quick\n");
  assert.equal(await playground.download("Save matrix.yaml", "Save"), edited);
  await playground.button("Put in the matrix").click();
  await playground.button("Save").click();
  await page.getByRole("menuitem", { name: "Copy the matrix" }).click();
  await eventually(playground.clipboard, joined);

  await playground.replace("Entry", "- {jobs: [build], project: [cudax, thrust, libcudacxx]}");
  await playground.button("Put in the matrix").click();
  await playground.shows(".entry-pane .cm-placeholder", /^Type or paste/);
  await playground.hasJobs(3);

  await playground.replace("Entry", "- {jobs: [biuld]}");
  await playground.button("Copy as override").click();
  await playground.shows(".toast", "Copied. CI would reject this override: 1 error.");
  await playground.button("Put in the matrix").click();
  await playground.download("Save matrix.yaml", "Save");
  await playground.shows(".toast", "Saved matrix.yaml. CI would reject this matrix: 1 error.");
});

browserTest("broken text keeps the last jobs, marked stale, and exports nothing", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [test], project: 'cub");
  await playground.shows(".summary", /^6 jobs.*Stale/s);
  await playground.button("Export").click();
  await page.getByRole("menuitem", { name: /CSV/ }).click();
  await playground.shows(".toast", /stale/);
  await playground.replace("Entry", "- {jobs: [build], project: cudax}\n- {jobs: [biuld]}");
  await playground.shows(".summary", /^1 job.*CI would reject this and run nothing: 1 error/s);
});

browserTest("the editor completes tags and values, and explains them on hover", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  const complete = async (typed, label) => {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: label }).click();
  };
  await playground.replace("Entry", "- {jobs: [build], ctk: '13.X', std: max, ");
  await complete("proj", /^project/);
  await complete("thr", /^thrust/);
  await page.keyboard.type("}");
  await playground.hasEntry("- {jobs: [build], ctk: '13.X', std: max, project: 'thrust'}");
  await page.mouse.move(...(await playground.pointAt("Entry", "13.X")));
  await playground.shows(".hover", /13\.4/);
  await page.mouse.move(...(await playground.pointAt("Entry", "max")));
  await playground.shows(".hover", /23/);
});

browserTest("an entry and its jobs highlight each other", async ({ page, url }) => {
  const playground = await Playground.open(page, url);
  await playground.replace("Entry", "- {jobs: [build], project: libcudacxx}\n- {jobs: [build], project: [thrust, libcudacxx]}\n- {jobs: [build], project: cudax}");
  const lit = async () => (await playground.rows(".lit")).map((row) => row.split(" ")[0]);
  await eventually(lit, ["cudax"]);
  await page.keyboard.press("ArrowUp");
  await eventually(lit, ["libcu++", "Thrust"]);

  await page.getByRole("row", { name: /^libcu/ }).click();
  await playground.shows(".entry-pane .lit", "{jobs: [build], project: libcudacxx}\n{jobs: [build], project: [thrust, libcudacxx]}");
  await page.locator(".steps li", { hasText: "is an alias" }).getByRole("button").click();
  await eventually(() => page.evaluate(() => String(getSelection())), /13\.[4X]/);

  await playground.field("Workflow").selectOption("pull_request");
  await playground.field("Workflow").selectOption("override");
  await playground.editor("Matrix").press("ControlOrMeta+Home");
  await page.mouse.click(...(await playground.pointAt("Matrix", "clang19")));
  await playground.hasJobs(114);
  await playground.shows(".footnote", /The entry at the cursor gives the 6 jobs marked/);
});
