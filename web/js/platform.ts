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

/** A checkout has many files, and few of them are opened. */
type NamedFile = [path: string, open: () => Promise<File>];

/** The parts of `.git` that lead to the remotes and the default branch. */
const GIT_PART = /\/\.git(\/config|\/refs(\/remotes(\/[^/]+(\/HEAD)?)?)?)?$/;

/** Each dropped file by its name, and the files in each dropped folder by their paths from that folder's name, until there are `most`. */
export async function droppedFiles({ items }: DataTransfer, most: number): Promise<NamedFile[]> {
  const [files, folders]: [NamedFile[], FileSystemEntry[]] = [[], []];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) folders.push(entry);
    else if (file) files.push([file.name, () => Promise.resolve(file)]);
  }
  // The top comes first, so that a list which is cut still has the workflows.
  while (folders.length > 0 && files.length < most) {
    for (const entry of (await Promise.all(folders.splice(0, 64).map(entriesOf))).flat()) {
      const isIgnored = entry.name === "node_modules" || (entry.fullPath.includes("/.git/") && !GIT_PART.test(entry.fullPath));
      if (isIgnored) continue;
      if (entry.isDirectory) folders.push(entry);
      else files.push([entry.fullPath.slice(1), () => new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail))]);
    }
  }
  return files;
}

async function entriesOf(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done) => reader.readEntries(done, () => done([])));
    if (batch.length === 0) return entries;
    entries.push(...batch);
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

/** In the next frame, since a dialog that closes scrolls back to the button that opened it. */
export function scrollToTop(): void {
  requestAnimationFrame(() => scrollTo(0, 0));
}

export function formatTime(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
