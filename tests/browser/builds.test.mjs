// The page starts on the compact build of the core, and moves to the full one for what that leaves out.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { withBindingsOf } from '../../scripts/bindings.mjs';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

const module = (name) => readFileSync(new URL(`../../web/package/wasm/datewright_${name}.wasm`, import.meta.url));
const skip = module('bg').equals(module('compact')) && 'a quick build has one module for both';

const hasFullBuild = (page) => page.requested.some((url) => url.includes('datewright_bg'));
const data = { name: 'days.csv', text: 'day\n25/03/2021\n01/04/2021\n' };

async function openCompact(t, script) {
  const page = await newPage(t);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  t.after(() => assert.deepEqual(errors, []));
  await on.visit(page, on.linkTo(site.url, { script, data }));
  assert(!hasFullBuild(page));
  return page;
}

test('a question about a result is answered by the full build, from the same run', { skip }, async (t) => {
  const page = await openCompact(t, '<data> | FromCSV | ParseDates | AddColumn \'at\' $"{(Now)}"');
  const shown = await on.rows(page);
  await on.button(page, 'Code').click();
  await page.getByRole('dialog').getByText('datewright run').waitFor();
  assert(hasFullBuild(page));
  await page.keyboard.press('Escape');
  assert.equal(await on.copied(page), [['day', 'at'], ...shown].map((row) => row.join('\t')).join('\n'));
});

test('a run moves to the full build, and later ones stay there', { skip }, async (t) => {
  const page = await openCompact(t, '<data> | FromCSV');
  await on.pasteInto(page, 'Script', "<data> | FromCSV | ParseDates | AddColumn 'day' (AddWorkdays <>.day 2)");
  assert.deepEqual(await on.rows(page), [['2021-03-29'], ['2021-04-05']]);
  assert(hasFullBuild(page));
  await on.pasteInto(page, 'Data', 'day\n2 May 2020');
  assert.deepEqual(await on.rows(page), [['2020-05-05']]);
});

test("the compact module's numbered imports are given the full one's numbers", (t) => {
  const name = (number) => `__wbindgen_generic_${String(number).padStart(16, '0')}`;
  function build(...casts) {
    const folder = mkdtempSync(join(tmpdir(), 'datewright-'));
    t.after(() => rmSync(folder, { recursive: true }));
    const glue = casts.map((cast, index) => `${name(index + 1)}: function(arg0) {\n  // ${cast}\n        },`);
    writeFileSync(join(folder, 'datewright.js'), glue.join('\n'));
    writeFileSync(join(folder, 'datewright_bg.wasm'), casts.map((_, index) => name(index + 1)).join());
    return folder;
  }
  const full = build('number', 'array', 'string', 'bigint');
  assert.equal(String(withBindingsOf(full, build('number', 'string', 'bigint'))), [1, 3, 4].map(name).join());
  assert.throws(() => withBindingsOf(full, build('closure')), /nothing like/);
});

test('the pattern lab moves to the full build', { skip }, async (t) => {
  const page = await openCompact(t, '<data> | FromCSV');
  await on.button(page, 'Pattern lab').click();
  await eventually(() => assert(hasFullBuild(page)));
  await page.getByRole('dialog').getByText('%Y').first().waitFor();
});
