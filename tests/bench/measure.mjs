// Runs each tool on a job in a fresh process, and gives a { ms, peak, bytes } for each size.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { outputOf, root, run, say } from '../../scripts/shell.mjs';
import { installPackages } from '../../scripts/toolchain.mjs';
import { checkOutput, inputsFor, workFolder } from './inputs.mjs';
import { copyStatement, JOBS, withPaths } from './jobs.mjs';

const peers = join(import.meta.dirname, 'peers');
const CLI = join(resolve(root, process.env.CARGO_TARGET_DIR ?? 'target'), 'release/datewright');
const venv = join(workFolder, 'venv');
const python = join(venv, 'bin/python');

/** Installs DuckDB-Wasm and SheetJS, and gives their names and versions. */
export function installWasmPeers() {
  installPackages(peers);
  const { dependencies } = JSON.parse(readFileSync(join(peers, 'package.json'), 'utf8'));
  return [`DuckDB-Wasm ${dependencies['@duckdb/duckdb-wasm']}`, `SheetJS ${dependencies.xlsx}`];
}

/** Installs Polars and DuckDB, and gives their names and versions. */
export function installNativePeers() {
  if (!existsSync(python)) run('python3', ['-m', 'venv', venv]);
  const requirements = join(peers, 'requirements.txt');
  run(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '--requirement', requirements]);
  return [
    outputOf(python, ['--version']),
    ...readFileSync(requirements, 'utf8').trim().replaceAll('==', ' ').split('\n'),
  ];
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

// Small runs are noisy and cheap; in the slowest peer, a run takes many seconds.
function runsFor(rows, slow) {
  if (rows <= 10_000) return 15;
  if (slow) return 3;
  return rows > 1_000_000 ? 5 : 9;
}

function measure(program, driver, tool, name, cases) {
  say(`${driver}: ${tool} on ${name}`);
  const args = [join(import.meta.dirname, driver), tool, name, JSON.stringify(cases)];
  const results = JSON.parse(execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }));
  return results.map(({ times, peak }, index) => ({
    ms: median(times),
    peak,
    bytes: [cases[index].input, cases[index].other].reduce((sum, path) => sum + (path ? statSync(path).size : 0), 0),
  }));
}

export function measureWasm(tool, name, sizes) {
  const cases = sizes.map((rows) => ({ ...inputsFor(name, rows), runs: runsFor(rows, tool === 'duckdb') }));
  return measure(process.execPath, 'wasm.mjs', tool, name, cases);
}

export function measureNative(tool, name, sizes, interpreter = python) {
  const job = JOBS[name];
  const cases = sizes.map((rows) => {
    const paths = inputsFor(name, rows);
    const [file, output, rejects] = ['scl', 'output', 'rejects'].map((ending) =>
      join(workFolder, `${name}-${rows}.${ending}`),
    );
    const script = withPaths(job.script ?? '', paths);
    writeFileSync(file, script);
    const start = job.command ? [job.command] : ['run', file];
    const command = [CLI, ...start, paths.input, ...(job.rejects ? ['--rejects', rejects] : [])];
    const sql = job.sql && copyStatement(job, paths, output);
    const runs = runsFor(rows, job.goal === 'growth');
    return { ...paths, output, command, script, rejects: Boolean(job.rejects), sql, polars: job.polars, runs };
  });
  const results = measure(interpreter, 'native.py', tool, name, cases);
  for (const { output, expected } of cases) {
    checkOutput(readFileSync(output), expected);
    rmSync(output);
  }
  return results;
}
