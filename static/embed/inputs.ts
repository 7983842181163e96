// What the host page gives the playground: the entry, and the matrix that it is expanded against.
import type { MatrixFields } from "./protocol.ts";

const FETCH_TIMEOUT_MS = 20_000;

/** The text inside `element`, without the indent that the surrounding HTML gave it. */
export function readEntry(element: Element): string {
  // Themes put copy buttons and captions beside a <pre>.
  const text = (element.querySelector("pre") ?? element).textContent;
  const lines = text.replace(/^\s*\n/, "").trimEnd().split("\n");
  const indent = lines
    .map((line) => line.search(/\S/))
    .filter((column) => column >= 0)
    .reduce((least, column) => Math.min(least, column), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** Fetched by the host, not the frame, so that a file beside the host page needs no CORS headers. */
export async function fetchMatrix(address: string | null): Promise<MatrixFields> {
  if (!address) return {};
  let matrixUrl = address;
  const failure = (cause: string): MatrixFields => ({
    matrixUrl,
    matrixError: `The matrix at ${matrixUrl} could not be loaded: ${cause}`,
  });
  try {
    matrixUrl = new URL(address, document.baseURI).href;
    const response = await fetch(matrixUrl, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
    if (!response.ok) return failure(`the server answered ${response.status}. Check the matrix attribute.`);
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      return failure("it is a web page. Give the address of the raw file.");
    }
    return { matrixUrl, matrixText: await response.text() };
  } catch {
    return failure("the address is wrong, there is no network, or that server does not let other sites read it.");
  }
}
