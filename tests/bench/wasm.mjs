// Times one WebAssembly tool on one job, in a process of its own: wasm.mjs TOOL JOB CASES. Bytes in, text out.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { checkOutput } from './inputs.mjs';
import { copyStatement, JOBS, withPaths } from './jobs.mjs';

const NAMES = { input: 'input', other: 'other' };

async function datewright(job) {
  const api = await import('datewright');
  await api.init();
  // Once the module is loaded, this only gives its exports.
  const { memory } = (await import('../../pkg/wasm/datewright.js')).initSync();
  function transform(data, other) {
    const { ok, output, diagnostics } = api.transform(withPaths(job.script, NAMES), {
      data,
      files: other && { other },
      rejects: job.rejects,
    });
    if (!ok) throw new Error(diagnostics[0].message);
    return output;
  }
  return { run: job.call ? (texts) => job.call(api, texts) : transform, peak: () => memory.buffer.byteLength };
}

async function duckdb(job) {
  const require = createRequire(new URL('peers/', import.meta.url));
  const entry = require.resolve('@duckdb/duckdb-wasm/dist/duckdb-node-blocking.cjs');
  const { createDuckDB, VoidLogger, NODE_RUNTIME } = require(entry);
  const bundles = ['mvp', 'eh'].map((kind) => [kind, { mainModule: join(dirname(entry), `duckdb-${kind}.wasm`) }]);
  const database = await createDuckDB(Object.fromEntries(bundles), new VoidLogger(), NODE_RUNTIME);
  await database.instantiate();
  const connection = database.connect();
  connection.query('SET autoinstall_known_extensions = false; SET autoload_known_extensions = false');
  function copy(bytes, other) {
    database.registerFileBuffer('input', bytes);
    if (other) database.registerFileBuffer('other', other);
    database.registerFileBuffer('output', new Uint8Array());
    connection.query(copyStatement(job, NAMES, 'output'));
    const output = new TextDecoder().decode(database.copyFileToBuffer('output'));
    database.dropFiles();
    return output;
  }
  // Joined lines cross the boundary faster than Arrow vectors of strings do.
  const copyLines = (texts) => copy(new TextEncoder().encode(texts.join('\n'))).split('\n');
  function queryLines(texts) {
    database.registerFileText('input', texts.join('\n'));
    const numbers = connection.query(withPaths(job.sql, NAMES)).getChildAt(0).toArray();
    database.dropFiles();
    return numbers;
  }
  return { run: job.shown ? queryLines : job.call ? copyLines : copy };
}

const [toolName, jobName, cases] = process.argv.slice(2);
const job = JOBS[jobName];
const tool = await { datewright, duckdb, sheetjs: ({ sheetjs }) => ({ run: sheetjs }) }[toolName](job);
const results = JSON.parse(cases).map(({ input, other, expected, runs }) => {
  const data = job.call ? readFileSync(input, 'utf8').trimEnd().split('\n') : readFileSync(input);
  const otherData = other && readFileSync(other);
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    const output = tool.run(data, otherData);
    const took = performance.now() - start;
    checkOutput(job.call ? Array.from(output, job.shown).join('\n') : output, expected);
    return took;
  });
  return { times, peak: tool.peak?.() };
});
console.log(JSON.stringify(results));
