// The pattern lab's rows, run in the tools that they name.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Temporal } from '@js-temporal/polyfill';
import { init } from 'datewright';
import { explainPattern, patternsFor } from '../../pkg/wasm/datewright.js';
import { ask, java, python } from './programs.mjs';
import { SAMPLES } from './samples.mjs';

await init();

const inPython = [python, [join(import.meta.dirname, 'runners/patterns.py')]];
/** Each tool's runner, and the fewest samples that it must have a pattern for, so that "cannot" is no way out. */
const TOOLS = {
  Java: [[java(), [join(import.meta.dirname, 'runners/Patterns.java')]], 30],
  Python: [inPython, 30],
  pandas: [inPython, 30],
  Polars: [inPython, 30],
  DuckDB: [inPython, 30],
  'Spark SQL': [inPython, 25],
  'GNU date': [inPython, 0],
};

/** A row for each of the patterns that the lab finds for the sample's value. */
function rowsFor(tool, text) {
  const { found } = patternsFor(text, 'dotnet', {});
  assert(found.length > 0, text);
  return found.map(({ pattern, value }) => {
    const { tools } = explainPattern(pattern, 'dotnet', text, {});
    assert.equal(tools.text, text);
    return { value, ...tools.rows.find((row) => row.tool === tool) };
  });
}

const nanoseconds = (value, zone) =>
  (zone ? Temporal.Instant.from(value) : Temporal.PlainDateTime.from(value).toZonedDateTime('UTC')).epochNanoseconds;

/** What to ask the tool about one sample, with the answers that the lab promises. */
function claims(tool, [text, value, zone]) {
  const nanos = nanoseconds(value, zone);
  const rows = rowsFor(tool, text).filter((row) => nanoseconds(row.value, zone) === nanos);
  assert(rows.length > 0, `the lab does not read ${text} as ${value}`);
  return rows.flatMap(({ read, write }) => {
    for (const { pattern, note } of [read, write]) assert(pattern ?? note, `${text} has no pattern and no reason`);
    const written = write.note?.match(/writes (.*?)(; not on Windows)?$/)?.[1] ?? text;
    return [
      { request: [tool, 'read', read.pattern, text], expected: String(nanos / 1000n) },
      { request: [tool, 'write', write.pattern, nanos, zone ?? 'UTC'], expected: written },
    ].filter(({ request }) => request[2] !== undefined);
  });
}

for (const [tool, [runner, fewest]] of Object.entries(TOOLS)) {
  test(`${tool} reads and writes each sample as its row says`, (t) => {
    const all = SAMPLES.flatMap((sample) => claims(tool, sample));
    const answers = ask(
      ...runner,
      all.map(({ request }) => request.join('\t')),
    );
    const wrong = all.map((claim, index) => ({ ...claim, got: answers[index] })).filter((it) => it.got !== it.expected);
    assert.deepEqual(wrong, []);
    const read = new Set(all.filter(({ request }) => request[1] === 'read').map(({ request }) => request[3]));
    t.diagnostic(`it reads ${read.size} of ${SAMPLES.length} samples`);
    assert(read.size >= fewest && all.length >= SAMPLES.length / 2);
  });
}
