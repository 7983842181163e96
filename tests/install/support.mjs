// These tests use Fanout as someone else would: from a directory outside the checkout.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../browser/harness.mjs";

export const EXAMPLE =
  "- {jobs: [test], project: thrust, std: max, cxx: [gcc, clang], gpu: h100, sm: gpu," +
  ` cmake_options: '-DCMAKE_CUDA_FLAGS="-lineinfo"'}`;

const jobsWith = (compiler) =>
  ["Build(amd64)", "TestCPU(amd64)", "TestGPU(amd64, H100)"].map(
    (job) => `[CTK13.4 ${compiler} C++23] ${job}: sm{90} -DCMAKE_CUDA_FLAGS="-lineinfo"`,
  );
export const EXAMPLE_JOBS = [...jobsWith("Clang22"), ...jobsWith("GCC16")];

// Git hands these to its hooks. Inherited, they would point the commands below at the checkout.
const environment = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));

/** Returns the command's output. If the command fails, the error has its `status` and `stdout`. */
export function run(cwd, command, args, env = {}) {
  return execFileSync(command, args, { cwd, env: { ...environment, ...env }, encoding: "utf8", stdio: "pipe" });
}

export function scratchDirectory(t) {
  const directory = mkdtempSync(join(tmpdir(), "fanout-"));
  t.after(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Writes `{path: content}` under `directory`, with the folders that it takes. */
export function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
}

/** Returns the folder of a new virtual environment, into which pip has installed these. */
export function pipInstall(t, requirements, env) {
  const venv = scratchDirectory(t);
  run(venv, "python3", ["-m", "venv", venv]);
  run(venv, join(venv, "bin", "pip"), ["install", "--no-compile", ...requirements], env);
  return venv;
}

/** Builds the wheel of the Python project in `directory`, and returns its path. */
export function pipWheel(t, directory, env) {
  const wheels = scratchDirectory(t);
  run(wheels, "python3", ["-m", "pip", "wheel", "--no-deps", directory], env);
  return join(wheels, readdirSync(wheels)[0]);
}

/** Makes `directory` a repository with all of its files committed, and returns the commit. */
export function commitAll(directory) {
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  const git = (...args) => run(directory, "git", [...settings.flatMap((setting) => ["-c", setting]), ...args]);
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message", "Snapshot");
  return git("rev-parse", "HEAD").trim();
}

/** A copy of the sources as they are now, uncommitted changes included, and nothing that was built. */
export function copyOfSources(t) {
  const directory = scratchDirectory(t);
  const files = run(ROOT, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file)))) {
    // With their times kept, cargo takes two copies for the same sources, and builds them once.
    cpSync(join(ROOT, file), join(directory, file), { preserveTimestamps: true, verbatimSymlinks: true });
  }
  return directory;
}
