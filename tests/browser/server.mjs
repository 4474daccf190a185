// A plain static host for tests and the benchmark, which serves a folder under a sub-path.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { root } from '../../scripts/shell.mjs';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * `files` maps a path below `base` to content that is served in place of the folder's.
 * `served` lists every answer as `{ path, body, at }`. While `down` is set, connections are dropped.
 */
export async function serve({ folder = join(root, 'dist'), base = '/some/sub-path/', files = {}, headers = {} } = {}) {
  const served = [];
  const server = createServer(async (request, response) => {
    if (host.down) return request.destroy();
    const { pathname } = new URL(request.url, 'http://localhost');
    const path = normalize(pathname.slice(base.length).replace(/(^|\/)$/, '$1index.html'));
    const body = pathname.startsWith(base) && (files[path] ?? (await readFile(join(folder, path)).catch(() => false)));
    if (body === false) return response.writeHead(404, headers).end();
    served.push({ path, body, at: Date.now() });
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain', ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  function close() {
    server.close();
    server.closeAllConnections();
  }
  const host = { origin, url: origin + base, files, served, down: false, close };
  return host;
}
