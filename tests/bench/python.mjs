// The benchmark's `python` part: to_dates against Polars and pandas, each on its own sort of column.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { installDatewright, pythonWith } from '../python/environment.mjs';
import { shown, table } from './report.mjs';

export function measurePython(sizes) {
  const python = pythonWith('quick', 'tests/python/requirements.txt');
  installDatewright(python, 'python');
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

if (process.argv[1] === import.meta.filename) measurePython([Number(process.argv[2] ?? 1e6)]);
