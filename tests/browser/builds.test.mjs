// The page starts on the compact build of the core, and moves to the full one for what that leaves out.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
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

test('the pattern lab moves to the full build', { skip }, async (t) => {
  const page = await openCompact(t, '<data> | FromCSV');
  await on.button(page, 'Pattern lab').click();
  await eventually(() => assert(hasFullBuild(page)));
  await page.getByRole('dialog').getByText('%Y').first().waitFor();
});
