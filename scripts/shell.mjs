// What the set-up scripts need from the machine: running programs, and finding them.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '..');

export const say = (message) => console.error(`datewright: ${message}`);

export function fail(message) {
  say(message);
  process.exit(1);
}

/** Runs a program in the repository's root, and exits if it fails. */
export function run(program, args, options) {
  const { error, status } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) fail(`could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** As `run`, while other work goes on. */
export async function runAlongside(program, args, options) {
  const [status] = await once(spawn(program, args, { cwd: root, stdio: 'inherit', ...options }), 'exit');
  if (status !== 0) process.exit(status ?? 1);
}

/** What a program prints, or undefined if it is missing or fails. */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** The full path of a program on PATH, if it is there. */
export function onPath(program) {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, file))
    .find(existsSync);
}
