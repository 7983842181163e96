/** Browser plumbing that is shorter here than through web-sys. */

const DOWNLOAD_MS = 30_000;

export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/** Plain HTTP and frames have no clipboard API. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

type NamedFile = [path: string, file: File];

/** A checkout's CI files lie a few folders down, and a link to a folder may lead in a circle. */
const DEEPEST_FOLDER = 6;
/** The folders at a checkout's top that are looked into. The last is for a dropped `.github`. */
const CI_FOLDERS = [".github", ".devcontainer", "ci", "workflows"];
/** They hold the tracked paths, the remotes and the default branch. */
const GIT_FILES = ["index", "config", "refs/remotes/upstream/HEAD", "refs/remotes/origin/HEAD"];

/** Each dropped file by its name, and the files in each dropped folder by their paths from that folder's name. */
export async function droppedFiles({ items }: DataTransfer): Promise<NamedFile[]> {
  const lists = [...items].map(async (item): Promise<NamedFile[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesIn(entry, 1);
    return file ? [[file.name, file]] : [];
  });
  return (await Promise.all(lists)).flat();
}

async function filesIn(entry: FileSystemEntry, depth: number): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail)).catch(() => null);
    return file ? [[entry.fullPath.slice(1), file]] : [];
  }
  if (entry.name === ".git" && depth === 2) {
    const find = (path: string): Promise<FileSystemEntry | null> =>
      new Promise((done) => (entry as FileSystemDirectoryEntry).getFile(path, {}, done, () => done(null)));
    const found = await Promise.all(GIT_FILES.map(find));
    return (await Promise.all(found.map((file) => (file ? filesIn(file, depth) : [])))).flat();
  }
  if (depth > DEEPEST_FOLDER || (depth === 2 && !CI_FOLDERS.includes(entry.name))) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[] = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done) => reader.readEntries(done, () => done([])));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map((child) => filesIn(child, depth + 1)))).flat());
  }
}

/** Calls `listener` with the element's width and height whenever they change, until the result is called. */
export function watchSize(element: Element, listener: (width: number, height: number) => void): () => void {
  // In the next frame, since a listener that changes the layout would otherwise loop.
  let frame = 0;
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      const { width, height } = element.getBoundingClientRect();
      listener(width, height);
    });
  });
  observer.observe(element);
  return () => {
    cancelAnimationFrame(frame);
    observer.disconnect();
  };
}

/** Focuses the match of `selector` that is `step` places from the focused one, going round. */
export function moveFocus(parent: Element, selector: string, step: number): void {
  const items = [...parent.querySelectorAll<HTMLElement>(selector)];
  const at = items.findIndex((item) => item === document.activeElement);
  items.at(((at < 0 && step < 0 ? 0 : at) + step) % items.length)?.focus();
}

/** Once the page is drawn again, gives a lost focus back to `origin`, or to the heir of an origin that is gone. */
export function returnFocus(origin?: HTMLElement): void {
  if (origin === document.body) return;
  requestAnimationFrame(() => {
    if (document.activeElement !== document.body) return;
    const heir = document.querySelector<HTMLElement>(".focus-heir") ?? document.querySelector<HTMLElement>("[role=tab][aria-selected=true]");
    (origin?.isConnected ? origin : heir)?.focus({ preventScroll: true });
  });
}

export function formatTime(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
