// The benchmark. It prints Markdown, and fails if any tool gives a wrong output.
import { cpus, totalmem, type } from 'node:os';
import { parseArgs } from 'node:util';
import { fail, outputOf, run } from '../../scripts/shell.mjs';
import { JOBS } from './jobs.mjs';
import { installNativePeers, installWasmPeers, measureNative, measureWasm } from './measure.mjs';
import { measurePage } from './page.mjs';
import { measurePython } from './python.mjs';
import { shown, table } from './report.mjs';

const PARTS = ['package', 'cli', 'scale', 'page', 'python'];
const USAGE = `usage: npm run bench -- [--jobs A,B] [--rows 100,10000] [--parts A,B] [--alone]
  --jobs   ${Object.keys(JOBS).join(', ')}
  --parts  ${PARTS.join(', ')} (scale: ten times the most rows, on a few jobs)
  --alone  leave out the peers`;

const { values } = parseArgs({
  options: {
    jobs: { type: 'string', default: Object.keys(JOBS).join() },
    rows: { type: 'string', default: '100,10000,1000000' },
    parts: { type: 'string', default: PARTS.join() },
    alone: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const [jobs, parts] = [values.jobs.split(','), values.parts.split(',')];
const sizes = values.rows
  .split(',')
  .map(Number)
  .sort((a, b) => a - b);
const known = jobs.every((name) => name in JOBS) && parts.every((part) => PARTS.includes(part));
if (values.help || !known || !sizes.every((rows) => rows > 0)) fail(USAGE);

const INTERFACES = {
  package: {
    title: 'JS package',
    measure: measureWasm,
    peers: { 'DuckDB-Wasm': 'duckdb', SheetJS: 'sheetjs' },
    jobs,
    // DuckDB-Wasm would have to fetch an extension from the network while it runs.
    canDo: (peer, job) => (peer === 'sheetjs' ? job.sheetjs : job.sql && !job.extension),
  },
  cli: {
    title: 'CLI',
    measure: measureNative,
    peers: { Polars: 'polars', DuckDB: 'duckdb' },
    jobs: jobs.filter((name) => JOBS[name].script),
    canDo: (peer, job) => (peer === 'duckdb' ? job.sql : job.polars || !job.source),
  },
};

function compare({ title, measure, peers, jobs, canDo }) {
  const results = jobs.map((name) => ({
    name,
    own: measure('datewright', name, sizes),
    others: Object.values(peers).map((peer) =>
      !values.alone && canDo(peer, JOBS[name]) ? measure(peer, name, sizes) : [],
    ),
  }));
  for (const [index, rows] of sizes.entries()) {
    // At small sizes the peak is the program's own footprint, and says nothing about the job.
    const withMemory = rows >= 100_000;
    const lines = results.map(({ name, own, others }) => {
      const { ms, peak, bytes } = own[index];
      const theirs = others.map((peer) => peer[index]?.ms);
      const times = [ms, ...theirs].map((time) => shown(time));
      const memory = withMemory ? [shown(bytes / 1e6), shown(peak / bytes, '×')] : [];
      return [`\`${name}\``, ...times, shown(Math.min(...theirs.filter(Boolean)) / ms, '×'), ...memory];
    });
    const memory = withMemory ? ['input, MB', 'peak memory ÷ input'] : [];
    const headings = ['job', 'Datewright', ...Object.keys(peers), 'speed-up', ...memory];
    console.log(table(`${title}, ${shown(rows)} rows (median ms)`, headings, lines));
  }
}

function scale() {
  const rows = sizes.at(-1);
  const lines = Object.values(INTERFACES).flatMap(({ title, measure }) =>
    jobs
      .filter((name) => ['single', 'auto'].includes(name) || JOBS[name].scales)
      .map((name) => {
        const [one, ten] = measure('datewright', name, [rows, rows * 10]);
        const ratios = [ten.ms / one.ms, ten.peak / ten.bytes].map((ratio) => shown(ratio, '×'));
        return [`${title}, \`${name}\``, shown(one.ms), shown(ten.ms), ...ratios];
      }),
  );
  const headings = ['job', `${shown(rows)} rows`, `${shown(rows * 10)} rows`, 'ratio', 'peak memory ÷ input'];
  console.log(table('Ten times the rows (median ms)', headings, lines));
}

const versions = [`Node ${process.versions.node}`, outputOf('rustc', ['--version']).replace(/ \(.*/, '')];
// SheetJS also makes its job's input.
const needsSheetJs = jobs.some((name) => JOBS[name].sheetjs);
if (needsSheetJs || (parts.includes('package') && !values.alone)) versions.push(...installWasmPeers());
if (parts.includes('cli') || parts.includes('scale')) {
  run('cargo', ['build', '--release']);
  versions.push(...installNativePeers());
}
const machine = `${cpus()[0].model.trim()}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`;
console.log(`${machine}. ${versions.join(', ')}.\n`);
console.log(`${jobs.map((name) => `- \`${name}\`: ${JOBS[name].about}`).join('\n')}\n`);
for (const part of parts) {
  if (part in INTERFACES) compare(INTERFACES[part]);
  else
    await {
      scale,
      python: () => measurePython(sizes),
      page: () =>
        measurePage(
          jobs.filter((name) => !JOBS[name].source),
          sizes,
        ),
    }[part]();
}
