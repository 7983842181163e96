// A plain file server for tests: no rewriting, no fallback page, and no CORS headers.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves `mounts` on a free local port, and returns `{origin, requests, close}`.
 * A key that ends in `/` maps a path prefix to a directory; any other key maps one path to its text.
 * A function in either place handles the request itself.
 */
export async function serve(mounts) {
  const requests = [];
  const longestFirst = Object.keys(mounts).sort((a, b) => b.length - a.length);
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    requests.push(path);
    const key = longestFirst.find((key) => (key.endsWith("/") ? path.startsWith(key) : path === key));
    const mount = mounts[key];
    if (typeof mount === "function") return mount(request, response);
    const name = path.endsWith("/") ? `${path}index.html` : path;
    const body = key?.endsWith("/") ? await readIfPresent(join(mount, name.slice(key.length))) : mount;
    if (body === undefined) return response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain; charset=utf-8" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, close };
}

const readIfPresent = (path) => readFile(path).catch(() => undefined);
