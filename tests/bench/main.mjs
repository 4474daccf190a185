// The benchmark. It prints Markdown, and fails if any tool gives a wrong output.
import { cpus, totalmem, type } from 'node:os';
import { parseArgs } from 'node:util';
import { fail, outputOf, run } from '../../scripts/shell.mjs';
import { JOBS } from './jobs.mjs';
import { installNativePeers, installWasmPeers, measureNative, measureWasm } from './measure.mjs';
import { measurePage } from './page.mjs';
import { measureColumns, measureScripts } from './python.mjs';
import { shown, table } from './report.mjs';

const PARTS = ['package', 'cli', 'wheel', 'scale', 'page', 'python'];
const USAGE = `usage: npm run bench -- [--jobs A,B] [--rows 100,10000] [--parts A,B] [--alone]
  --jobs   ${Object.keys(JOBS).join(', ')}
  --parts  ${PARTS.join(', ')} (wheel: the scripts, run from Python; scale: how time grows with the rows)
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

const isCompared = (name) => JOBS[name].goal !== 'growth';
const INTERFACES = {
  package: {
    title: 'JS package',
    measure: measureWasm,
    peers: { 'DuckDB-Wasm': 'duckdb', SheetJS: 'sheetjs' },
    jobs: jobs.filter((name) => isCompared(name) && !JOBS[name].command),
    // DuckDB-Wasm would have to fetch an extension from the network while it runs.
    canDo: (peer, job) => (peer === 'sheetjs' ? job.sheetjs : job.sql && !job.extension),
    goals: { dates: 15, column: 8, other: 4 },
  },
  cli: {
    title: 'CLI',
    measure: measureNative,
    peers: { Polars: 'polars', DuckDB: 'duckdb' },
    jobs: jobs.filter((name) => isCompared(name) && !JOBS[name].call),
    canDo: (peer, job) => (peer === 'duckdb' ? job.sql : job.polars || !job.source),
    goals: { dates: 2, other: 1.5 },
  },
};

function compare({ title, measure, peers, jobs, canDo, goals }) {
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
      const [speedUp, goal] = [
        Math.min(...theirs.filter(Boolean)) / ms,
        JOBS[name].sql && goals[JOBS[name].goal ?? 'other'],
      ];
      const missed = withMemory && speedUp < goal ? ` (goal ${goal})` : '';
      return [`\`${name}\``, ...times, shown(speedUp, '×') + missed, ...memory];
    });
    const memory = withMemory ? ['input, MB', 'peak memory ÷ input'] : [];
    const headings = ['job', 'Datewright', ...Object.keys(peers), 'speed-up', ...memory];
    console.log(table(`${title}, ${shown(rows)} rows (median ms)`, headings, lines));
  }
}

function scale() {
  const most = sizes.at(-1);
  const line = ({ title, measure }, name, rows) => {
    const [one, ten] = measure('datewright', name, [rows, rows * 10]);
    const figures = [shown(one.ms), shown(ten.ms), shown(ten.ms / one.ms, '×'), shown((ten.ms * 100) / rows)];
    return [`${title}, \`${name}\``, shown(rows), ...figures];
  };
  const { package: wasm, cli } = INTERFACES;
  const lines = jobs.flatMap((name) => {
    if (!isCompared(name)) return [line(cli, name, Math.ceil(most / 10))];
    if (name === 'single') return [wasm, cli].map((it) => line(it, name, most));
    return JOBS[name].scales ? [line(cli, name, most)] : [];
  });
  const headings = ['job', 'rows', 'ms', 'ten times the rows', 'ratio', 'µs a row'];
  console.log(table('Ten times the rows (medians)', headings, lines));
}

const versions = [`Node ${process.versions.node}`, outputOf('rustc', ['--version']).replace(/ \(.*/, '')];
// SheetJS also makes its job's input.
const needsSheetJs = jobs.some((name) => JOBS[name].sheetjs);
if (needsSheetJs || (parts.includes('package') && !values.alone)) versions.push(...installWasmPeers());
if (parts.includes('cli') || parts.includes('scale')) {
  run('cargo', ['build', '--release', '--package', 'datewright']);
  versions.push(...installNativePeers());
}
const machine = `${cpus()[0].model.trim()}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}`;
console.log(`${machine}. ${versions.join(', ')}.\n`);
console.log(`${jobs.map((name) => `- \`${name}\`: ${JOBS[name].about}`).join('\n')}\n`);
const scripts = jobs.filter((name) => isCompared(name) && JOBS[name].script);
const OTHER_PARTS = {
  scale,
  wheel: () => measureScripts(scripts, sizes),
  python: () => measureColumns(sizes),
  page: () =>
    measurePage(
      scripts.filter((name) => !JOBS[name].script.includes('$other')),
      sizes,
    ),
};
for (const part of parts) await (part in INTERFACES ? compare(INTERFACES[part]) : OTHER_PARTS[part]());
