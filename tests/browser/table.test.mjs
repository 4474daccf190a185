// The result table: its size, and what it says about dates.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

async function openWith(t, data) {
  const page = await on.visit(await newPage(t), site.url);
  await on.pasteInto(page, 'Data', data);
  return page;
}

const details = (page, name) => page.getByRole('region', { name, exact: true });

async function assertInView(page, cell) {
  const [inner, outer] = [await cell.boundingBox(), await on.grid(page).boundingBox()];
  assert(inner.y > outer.y && inner.y + inner.height <= outer.y + outer.height + 1);
  assert(inner.x > outer.x && inner.x + inner.width <= outer.x + outer.width + 1);
}

test('a million rows run, scroll to the last, and all download', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'datewright-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const lines = (date) => Array.from({ length: 1e6 }, (_, row) => `r${row + 1},${date(10 + (row % 19))}\n`).join('');
  writeFileSync(join(folder, 'million.csv'), `id,when\n${lines((day) => `${day}/03/2021`)}`);

  const page = await on.visit(await newPage(t), site.url);
  await on.openFile(page, join(folder, 'million.csv'));
  assert.equal(await on.editor(page, 'Data').count(), 0);
  assert.match(await page.getByRole('region', { name: 'Preview of the data' }).textContent(), /^id,when\nr1,10\/03/);

  await on.grid(page).evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await assertInView(page, page.getByRole('gridcell', { name: 'r1000000' }));
  await on.grid(page).press('ControlOrMeta+Home');
  await assertInView(page, page.getByRole('gridcell', { name: 'r1', exact: true }));
  const file = await on.downloaded(page, 'CSV');
  assert(file === `id,when\n${lines((day) => `2021-03-${day}`)}`);

  await on.visit(page, site.url);
  await page.getByText('1,000,000 rows').first().waitFor();
});

test('a table of a thousand columns draws only those in view, and the keys reach the last', async (t) => {
  const line = (prefix) => Array.from({ length: 1000 }, (_, column) => prefix + column).join();
  const page = await openWith(t, `${line('c')}\n${line('v')}`);
  assert((await on.headers(page)).length < 50);
  await on.grid(page).press('End');
  await assertInView(page, page.getByRole('gridcell', { name: 'v999' }));
});

test("a date column's counts filter the table, and a cell gives its reason or its source", async (t) => {
  const page = await openWith(t, 'id,when\na,14/03/2021\nb,30/02/2021\nc,N/A\nd,01/04/2021\ne,2 May 2021');
  await on.button(page, '1 invalid').click();
  await eventually(async () => assert.deepEqual(await on.rows(page), [['b', '30/02/2021']]));
  await page.getByRole('gridcell', { name: '30/02/2021' }).click();
  await details(page, 'Cell').getByText('February 2021 has 28 days').waitFor();
  await on.button(page, 'Show all').click();
  await page.getByRole('gridcell', { name: '2021-04-01' }).click();
  await details(page, 'Cell').getByText('01/04/2021').waitFor();
  assert.match(await details(page, 'Cell').textContent(), /dd?\/MM?\/yyyy/);
  assert.match(await details(page, 'Column').textContent(), /Day first: 14\/03\/2021 in row 1/);
});

test('flagged cells are copied as written, with a word of warning; blanked ones go to the rejects', async (t) => {
  const page = await openWith(t, 'id,when\na,14/03/2021\nb,30/02/2021\nc,15/03/2021');
  assert.equal(await on.copied(page), 'id\twhen\na\t2021-03-14\nb\t30/02/2021\nc\t2021-03-15');
  await page.getByText('1 flagged cell left as written').waitFor();
  await on.click(page, /blank/i, page.getByRole('group', { name: 'Flagged cells in when' }));
  assert.equal(await on.copied(page), 'id\twhen\na\t2021-03-14\nb\t\nc\t2021-03-15');
  assert.match(await on.downloaded(page, 'Rejects'), /28 days.*30\/02\/2021/);
});

test("a flag's banner names its cause, and leads to its row", async (t) => {
  const page = await openWith(t, `when\n${'14 Mar 2021\n'.repeat(200)}30 Feb 2021`);
  const banner = page.getByRole('group', { name: 'Flagged cells in when' });
  await banner.getByText('February 2021 has 28 days').waitFor();
  await on.button(banner, 'row 201').click();
  await assertInView(page, page.getByRole('gridcell', { name: '30 Feb 2021', selected: true }));
});

const READINGS = [
  ['an order', '01/02/2021', /^2021-01-02/],
  ['a spreadsheet epoch', '44269', /^2021-03-14/],
  ['a zone', '2021-03-14 09:30 IST', /^2021-03-14T09:30:00\+05:30/],
  ['a century', '14 Mar 45', /^1945-03-14/],
];

for (const [what, text, value] of READINGS) {
  test(`choosing ${what} among a cell's readings edits the script`, async (t) => {
    const snapshot = { script: "<data> | FromCSV | ParseDates 'when'", data: { name: 'd.csv', text: `when\n${text}` } };
    const page = await on.visit(
      await newPage(t),
      on.linkTo(site.url, { ...snapshot, settings: { now: '2027-01-01T00:00:00Z' } }),
    );
    await page.getByRole('gridcell', { name: text }).click();
    await on.click(page, /./, page.locator('.reading', { hasText: value }).first());
    assert.match((await on.rows(page))[0][0], value);
  });
}

test('an outlier stands out on the timeline, and a click goes to its row', async (t) => {
  const days = Array.from({ length: 300 }, (_, row) => `${row === 250 ? 1921 : 2021}-03-${10 + (row % 20)}`);
  const page = await openWith(t, `when\n${days.join('\n')}`);
  await on.button(page, /How “when” was read/).click();
  await on.button(details(page, 'Column'), '1 row').click();
  await assertInView(page, page.getByRole('gridcell', { name: '1921-03-20', selected: true }));
  assert.equal(await on.grid(page).locator('[data-outlier=true]').count(), 1);
});
