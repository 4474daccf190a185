// Runs every example in the README and the manual.
//
// An `scl` fence is run with the `csv` fence after it as its data, and a `js` fence is run by Node. A `text` fence after
// either is its exact output. `scl fails` must fail. `js browser` is for a page, and is left to the browser tests.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, transform } from 'datewright';
import { root } from '../../scripts/shell.mjs';
import { fencesOf } from './fences.mjs';

await init();

function assertOutput(output, fence) {
  if (fence?.language === 'text') assert.equal(output.trimEnd(), fence.text.trimEnd());
}

function runScript({ text, flags, next }) {
  const input = ['csv', 'tsv'].includes(next?.language) ? next : undefined;
  const { ok, output, diagnostics } = transform(text, { data: input?.text, now: '2027-01-01T00:00:00Z' });
  assert.equal(ok, !flags.includes('fails'), diagnostics.map(({ message }) => message).join('\n'));
  assertOutput(output, input ? input.next : next);
}

function runJs({ text, next }) {
  const options = { cwd: root, input: text, encoding: 'utf8', env: { ...process.env, FORCE_COLOR: '0' } };
  assertOutput(execFileSync(process.execPath, ['--input-type=module'], options), next);
}

const RUNNERS = { scl: runScript, js: runJs };

const examples = ['.', 'docs']
  .flatMap((folder) => readdirSync(join(root, folder)).map((name) => join(folder, name)))
  .filter((file) => file.endsWith('.md'))
  .flatMap((file) => fencesOf(file).map((fence) => ({ file, ...fence })))
  .filter(({ language, flags }) => language in RUNNERS && !flags.includes('browser'));

test('examples of both kinds are found', () => {
  assert.deepEqual(new Set(examples.map(({ language }) => language)), new Set(Object.keys(RUNNERS)));
});

for (const example of examples) test(`${example.file}:${example.line}`, () => RUNNERS[example.language](example));
