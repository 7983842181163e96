// What the host page gives the playground: the entry, and the matrix that it is expanded against.
import type { Format, MatrixFields } from "./protocol.ts";

const FETCH_TIMEOUT_MS = 20_000;
const VIOLATION_DELAY_MS = 50;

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

/** A guess, which saves a download. The frame has the last word, and asks for the other format if need be. */
export function likelyFormat(entry: string, matrix: string | null): Format {
  const isWorkflow = entry ? /^["']?on["']? *:|^ *runs-on:/m.test(entry) : /\/workflows\/|\.yml\b/.test(matrix ?? "");
  return isWorkflow ? "workflow" : "entry";
}

/** Whether the page's content security policy has just refused `address` under this directive. */
export function refuses(violation: SecurityPolicyViolationEvent, directive: string, address: string): boolean {
  return violation.disposition === "enforce" && violation.effectiveDirective === directive && address.startsWith(violation.blockedURI);
}

/** Fetched by the host, not the frame, so that a file beside the host page needs no CORS headers. */
export async function fetchMatrix(address: string | null): Promise<MatrixFields> {
  if (!address) return {};
  let matrixUrl = address;
  const failure = (cause: string): MatrixFields => ({
    matrixUrl,
    matrixError: `The matrix at ${matrixUrl} could not be loaded: ${cause}`,
  });
  if (!URL.canParse(address, document.baseURI)) return failure("the address is wrong. Check the matrix attribute.");
  matrixUrl = new URL(address, document.baseURI).href;
  let isBlocked = false;
  const onViolation = (violation: SecurityPolicyViolationEvent): void => {
    isBlocked ||= refuses(violation, "connect-src", matrixUrl);
  };
  document.addEventListener("securitypolicyviolation", onViolation);
  const signal = AbortSignal.timeout(FETCH_TIMEOUT_MS);
  try {
    const response = await fetch(matrixUrl, { signal });
    if (!response.ok) return failure(`the server answered ${response.status}. ${adviceFor(response.status)}`);
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      return failure("it is a web page. Give the address of the raw file.");
    }
    return { matrixUrl, matrixText: await response.text() };
  } catch {
    if (signal.aborted) return failure(`it did not arrive within ${FETCH_TIMEOUT_MS / 1000} seconds. Reload to try again.`);
    // The browser reports a violation only after the fetch has failed.
    await new Promise((done) => setTimeout(done, VIOLATION_DELAY_MS));
    if (isBlocked) return failure("this page's content security policy forbids it. Add its origin to connect-src.");
    return failure("its server cannot be reached, or does not let other sites read it (CORS).");
  } finally {
    document.removeEventListener("securitypolicyviolation", onViolation);
  }
}

function adviceFor(status: number): string {
  if (status >= 500 || status === 429) return "The fault is the server's, so try again later.";
  return status === 401 || status === 403 ? "The file must be public." : "Check the matrix attribute.";
}
