// The real programs that the slow suite runs, installed where they are missing.
import { execFileSync } from 'node:child_process';
import { fail, onPath, run, say } from '../../scripts/shell.mjs';
import { pythonWith } from '../python/environment.mjs';

export const python = pythonWith('slow', 'tests/slow/requirements.txt');

/** Spark then listens on this machine alone, and its workers have our packages. */
export const SPARK_ENV = {
  ...process.env,
  PYSPARK_PYTHON: python,
  SPARK_LOCAL_IP: '127.0.0.1',
  SPARK_LOCAL_HOSTNAME: 'localhost',
};

/** The path of a program. As root on Debian, `packages` are installed if it is missing. */
export function program(name, ...packages) {
  if (onPath(name)) return onPath(name);
  if (process.getuid?.() !== 0 || !onPath('apt-get')) fail(`${name} is needed; Debian has it in ${packages.join(' ')}`);
  say(`installing Debian's ${packages.join(' and ')}`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }, stdio: ['ignore', 2, 2] };
  run('apt-get', ['update', '-qq'], options);
  run('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...packages], options);
  return onPath(name);
}

/** Spark needs it too. `javac` shows that there is a whole JDK, which can run a source file. */
export function java() {
  program('javac', 'default-jdk-headless');
  return onPath('java');
}

/** Gives a program one line for each request, and returns the line that it printed for each. */
export function ask(command, args, requests, options) {
  const input = requests.map((request) => `${request}\n`).join('');
  const output = execFileSync(command, args, { input, encoding: 'utf8', env: SPARK_ENV, stdio: 'pipe', ...options });
  return output.split('\n').slice(0, -1);
}
