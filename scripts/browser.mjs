// Finds or installs the Chromium that tests and the benchmark drive. Run it to install one ahead of them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { onPath, root, run, say } from './shell.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The path to give Playwright as `executablePath`. The CHROMIUM variable overrides the search. */
export function chromiumPath() {
  const found = process.env.CHROMIUM ?? NAMES.map(onPath).find(Boolean);
  if (found) return found;
  if (existsSync(chromium.executablePath())) return chromium.executablePath();
  if (process.getuid?.() === 0 && onPath('apt-get')) {
    say("installing Debian's chromium");
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-qq', '--yes', 'chromium'], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
    return onPath('chromium');
  }
  say("downloading Playwright's Chromium");
  run(process.execPath, [join(root, 'node_modules/playwright-core/cli.js'), 'install', '--no-shell', 'chromium']);
  return chromium.executablePath();
}

if (process.argv[1] === import.meta.filename) chromiumPath();
