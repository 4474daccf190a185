// The benchmark's parts that go through the Python package.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { installDatewright, pythonWith } from '../python/environment.mjs';
import { measureNative } from './measure.mjs';
import { shown, table } from './report.mjs';

let installed;

function pythonWithWheel() {
  if (!installed) {
    installed = pythonWith('quick', 'tests/python/requirements.txt');
    installDatewright(installed, 'python');
  }
  return installed;
}

/** The jobs' scripts through `datewright.run`, from a file's bytes to a file. */
export function measureScripts(jobs, sizes) {
  const times = (name) => measureNative('wheel', name, sizes, pythonWithWheel()).map(({ ms }) => shown(ms));
  const lines = jobs.map((name) => [`\`${name}\``, ...times(name)]);
  console.log(table('Scripts in Python (median ms)', ['job', ...sizes.map((rows) => `${shown(rows)} rows`)], lines));
}

/** to_dates against Polars and pandas, each on its own sort of column. */
export function measureColumns(sizes) {
  const python = pythonWithWheel();
  for (const rows of sizes) {
    const printed = execFileSync(python, [join(import.meta.dirname, 'columns.py'), rows], { encoding: 'utf8' });
    const lines = JSON.parse(printed).map(({ job, library, own, told, mixed }) => [
      `${job}, in ${library}`,
      ...[own, told].map((ms) => shown(ms)),
      shown(told / own, '×'),
      shown(mixed),
      shown(mixed / own, '×'),
    ]);
    const headings = ['column', '`to_dates`', 'told the format', 'speed-up', "`format='mixed'`", 'speed-up'];
    console.log(table(`Python, ${shown(rows)} rows (median ms)`, headings, lines));
  }
}
