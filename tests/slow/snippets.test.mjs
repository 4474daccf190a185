// Every snippet of the Code dialog, run from the raw file in its real tool, gives the page's dates.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { Temporal } from '@js-temporal/polyfill';
import { init, transform } from 'datewright';
import { Session } from '../../pkg/wasm/datewright.js';
import { root } from '../../scripts/shell.mjs';
import { cli } from '../package/cli.mjs';
import { installDatewright } from '../python/environment.mjs';
import { ask, java, python } from './programs.mjs';
import { SNIPPET_CASES } from './snippet-cases.mjs';

await init();
java();
installDatewright(python);
const cwd = mkdtempSync(join(tmpdir(), 'datewright-'));
after(() => rmSync(cwd, { recursive: true }));
mkdirSync(join(cwd, 'node_modules'));
symlinkSync(root, join(cwd, 'node_modules/datewright'));

function example({ name }) {
  const read = (file) => readFileSync(join(root, 'examples', name, file));
  const files = readdirSync(join(root, 'examples', name)).filter((file) => !/^(script|output)\./.test(file));
  const data = files.find((file) => file.startsWith('data.'));
  const others = Object.fromEntries(files.filter((file) => file !== data).map((file) => [file, read(file)]));
  return { name, file: `${name}-${data}`, script: String(read('script.scl')), data: data ? read(data) : '', others };
}

/** What the page does with a case: its run, its snippets, and its table once the dates are read. */
function inThePage({ name, file = `${name}.csv`, script, data, others = {}, ...given }) {
  const [session, bytes] = [new Session(), Buffer.from(data)];
  const settings = { now: '2027-01-01T00:00:00Z', ...given.settings };
  session.setData(bytes);
  for (const [other, content] of Object.entries(others)) session.setFile(other, content);
  for (const [path, content] of Object.entries({ ...others, [file]: bytes })) writeFileSync(join(cwd, path), content);
  const run = session.run(script, settings, true, () => {});
  const isParse = (index) => run.steps[index]?.name === 'ParseDates';
  const read = run.steps.find((_, index) => isParse(index) && !isParse(index + 1));
  const rows = () => {
    const upToDates = `${script.slice(0, read.span.to).replace(/<\w+> = (?![\s\S]*^- )/m, '')} | ToJsonArray`;
    return JSON.parse(transform(upToDates, { data: bytes, files: others, ...settings }).output);
  };
  return { name, run, rows, offered: given.offered, snippets: session.snippets(file, bytes.subarray(0, 64)) };
}

const folders = readdirSync(join(root, 'examples'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
const pages = [...folders.map(example), ...SNIPPET_CASES].map(inThePage);

/** These run the whole script, and print its output. */
const WHOLE = {
  'Command line': ['bash', '-c'],
  JavaScript: [process.execPath, '--input-type=module', '--eval'],
  Python: [python, '-c'],
};
const forFrames = pages.flatMap(({ snippets }) => snippets.filter(({ title, code }) => code && !(title in WHOLE)));
const requests = forFrames.map(({ title, code }) => JSON.stringify({ title, code }));
const answers = ask(python, [join(import.meta.dirname, 'runners/snippets.py')], requests, { cwd });

/** One spelling for a date and its midnight, and for one instant at any offset. */
const moment = (text) =>
  /T.*[Z+-]/.test(text) ? `${Temporal.Instant.from(text)}` : `${Temporal.PlainDateTime.from(text)}`;

function assertSameTable(rows, expected) {
  const dateColumns = Object.keys(rows[0]).filter((name) => rows.some((row) => row[name]?.date));
  assert(dateColumns.length > 0, 'no column is typed as dates');
  const plain = (row) =>
    Object.keys(rows[0]).map((name) => {
      const cell = row[name]?.date ?? row[name] ?? '';
      return cell && dateColumns.includes(name) ? moment(cell) : String(cell);
    });
  assert.deepEqual(Object.keys(rows[0]), Object.keys(expected[0]));
  assert.deepEqual(rows.map(plain), expected.map(plain));
}

for (const { name, run, rows, offered, snippets } of pages) {
  test(name, (t) => {
    for (const snippet of snippets) {
      const { title, code, notes } = snippet;
      if (title in WHOLE) {
        const [program, ...flags] = WHOLE[title];
        const env = { PATH: dirname(cli) + delimiter + process.env.PATH };
        const output = () => execFileSync(program, [...flags, code], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
        if (run.ok) assert.equal(output(), run.output, title);
        else assert.throws(output, undefined, title);
      } else if (code) {
        const answer = JSON.parse(answers[forFrames.indexOf(snippet)]);
        if (!run.ok) assert.match(answer.error, /^FlaggedError/, title);
        else if (answer.error) assert.fail(`${title}: ${answer.error}\n${code}`);
        else assertSameTable(answer.rows, rows());
      } else {
        assert.match(notes[0], /^There is no .* form, as /);
      }
    }
    const titles = snippets.filter(({ title, code }) => code && !(title in WHOLE)).map(({ title }) => title);
    t.diagnostic(titles.join(', ') || 'only the whole script');
    if (offered) assert.deepEqual(titles, offered);
  });
}
