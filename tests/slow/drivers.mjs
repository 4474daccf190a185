// Firefox and WebKitGTK, each on a display of its own, driven by the same few WebDriver commands.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { program } from './programs.mjs';

/** Repeats `attempt` until it stops throwing. */
export async function eventually(attempt, deadline = Date.now() + 30_000) {
  try {
    return await attempt();
  } catch (error) {
    if (Date.now() > deadline) throw error;
    await new Promise((resolve) => setTimeout(resolve, 100));
    return eventually(attempt, deadline);
  }
}

/** A home folder, which downloads go to, and a display for test `t`. `start` runs a program in them, until the test ends. */
async function desktop(t) {
  const home = mkdtempSync(join(tmpdir(), 'datewright-'));
  const started = [];
  t.after(async () => {
    for (const child of started.reverse().filter(({ exitCode }) => exitCode === null)) {
      // Its whole group, as a browser has many processes.
      process.kill(-child.pid);
      await once(child, 'exit');
    }
    rmSync(home, { recursive: true, maxRetries: 10 });
  });
  const env = { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8' };
  function start(path, args, stdio = 'ignore') {
    started.push(spawn(path, args, { env, stdio, detached: true }));
    return started.at(-1);
  }
  const screen = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x900x24'];
  const [number] = await once(start(program('Xvfb', 'xvfb'), screen, ['ignore', 'pipe', 'ignore']).stdout, 'data');
  env.DISPLAY = `:${String(number).trim()}`;
  return { home, start };
}

const FIREFOX_PREFERENCES = {
  'marionette.port': 0,
  'browser.download.folderList': 2,
  'browser.download.alwaysOpenPanel': false,
  // No name is ever looked up, and what would ask for one is off.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
  'dom.push.connection.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.update.enabled': false,
  'browser.safebrowsing.provider.mozilla.updateURL': '',
  'datareporting.policy.dataSubmissionEnabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

/** Debian has no geckodriver, so this speaks Firefox's own form of WebDriver: JSON, with its length in front. */
async function* marionetteMessages(socket) {
  let bytes = Buffer.alloc(0);
  for await (const more of socket) {
    bytes = Buffer.concat([bytes, more]);
    for (let start = bytes.indexOf(':') + 1; start > 0; start = bytes.indexOf(':') + 1) {
      const end = start + Number(bytes.subarray(0, start - 1));
      if (bytes.length < end) break;
      yield JSON.parse(bytes.subarray(start, end));
      bytes = bytes.subarray(end);
    }
  }
}

export async function firefox(t) {
  const { home, start } = await desktop(t);
  const preferences = Object.entries({ ...FIREFOX_PREFERENCES, 'browser.download.dir': home });
  writeFileSync(
    join(home, 'user.js'),
    preferences.map((it) => `user_pref(${JSON.stringify(it).slice(1, -1)});`).join('\n'),
  );
  start(program('firefox-esr', 'firefox-esr'), ['--marionette', '--no-remote', '--profile', home, 'about:blank']);
  const port = await eventually(() => Number(readFileSync(join(home, 'MarionetteActivePort'), 'utf8').match(/\d+/)[0]));
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  const messages = marionetteMessages(socket);
  await messages.next();
  async function send(command, parameters = {}) {
    const message = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(error.message);
    return result && 'value' in result ? result.value : result;
  }
  return { version: (await send('NewSession')).capabilities.browserVersion, send, home };
}

const ROUTES = {
  Navigate: 'url',
  Refresh: 'refresh',
  ExecuteScript: 'execute/sync',
  PerformActions: 'actions',
  SetWindowRect: 'window/rect',
};

export async function webkit(t) {
  const { home, start } = await desktop(t);
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  start(program('WebKitWebDriver', 'webkit2gtk-driver'), [`--port=${port}`, '--host=127.0.0.1']);
  async function post(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message || value.error);
    return value;
  }
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`));
  const { sessionId, capabilities } = await post('session', { capabilities: {} });
  const send = (command, parameters = {}) => post(`session/${sessionId}/${ROUTES[command]}`, parameters);
  return { version: capabilities.browserVersion, send, home };
}
