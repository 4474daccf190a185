// npm runs this before it packs, also for an install from git, and after a bare install here, which needs no build.
import { realpathSync } from 'node:fs';
import { root, run } from './shell.mjs';

const { npm_command: command, npm_config_local_prefix: project = root } = process.env;
if (['pack', 'publish'].includes(command) || realpathSync(project) !== root) {
  // Standard output is for the tarball's name, which callers read.
  run(process.execPath, ['scripts/build-package.mjs', '--no-compact'], { stdio: ['ignore', 2, 2] });
}
