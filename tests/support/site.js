// Serves the built site as a plain host would: under a sub-path, with no special headers.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

const BASE = "/some/folder/";
const TYPES = new Map([
  [".css", "text/css"],
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
]);

/** The folder of the built site. */
export const SITE = process.env.SITE ?? "dist";

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = { executablePath: process.env.CHROMIUM || undefined };

/**
 * Listens on a free port of this computer.
 * @param {string} folder
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(folder = SITE) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = path.join(folder, pathname.slice(BASE.length) || "index.html");
    if (!pathname.startsWith(BASE) || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
      response.writeHead(404).end();
      return;
    }
    response.writeHead(200, { "content-type": TYPES.get(path.extname(file)) ?? "application/octet-stream" });
    fs.createReadStream(file).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${BASE}`, close: () => server.close().closeAllConnections() };
}
