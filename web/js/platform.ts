/** Browser plumbing that is shorter here than through web-sys. */

const FETCH_TIMEOUT_MS = 30_000;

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
  setTimeout(() => URL.revokeObjectURL(link.href), FETCH_TIMEOUT_MS);
}

/** The status, the body up to just past `limit` bytes, and the seconds until a rate limit ends. */
export async function fetchBytes(url: string, accept: string, limit: number): Promise<[number, Uint8Array, number]> {
  const response = await fetch(url, {
    headers: { accept },
    cache: "no-cache",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
  });
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const reader = response.body?.getReader();
  for (let size = 0; reader && size <= limit; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  await reader?.cancel();
  const reset = Number(response.headers.get("x-ratelimit-reset")) - Date.now() / 1000;
  const wait = Number(response.headers.get("retry-after")) || Math.max(reset, 0);
  return [response.status, new Uint8Array(await new Blob(chunks).arrayBuffer()), wait];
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

export function formatTime(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
