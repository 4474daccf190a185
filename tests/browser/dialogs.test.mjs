// The examples, the reference, the pattern lab and the snippets.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

async function openDialog(t, name) {
  const page = await on.visit(await newPage(t), site.url);
  await on.button(page, name).click();
  await page.getByRole('dialog').waitFor();
  return page;
}

test('the gallery has every example, and each runs without an error', async (t) => {
  const page = await openDialog(t, 'Examples');
  const cards = page.locator('.gallery button');
  const folders = readdirSync(new URL('../../examples', import.meta.url), { withFileTypes: true });
  const titles = await cards.locator('b').allTextContents();
  assert.equal(titles.length, folders.filter((entry) => entry.isDirectory()).length);
  for (const title of titles) {
    await page.getByRole('searchbox').fill(title);
    await cards.filter({ has: page.getByText(title, { exact: true }) }).click();
    await on.settled(page);
    assert((await on.textOf(page, 'Script')).startsWith(`# ${title}`));
    assert(await on.button(page, 'Copy').isEnabled(), title);
    assert.equal(await page.locator('[data-failed=true]').count(), 0, title);
    await on.button(page, 'Examples').click();
  }
  await page.getByRole('searchbox').fill('no such words');
  await page.getByText('No example has those words').waitFor();
});

test('the reference is searchable, and runs its examples', async (t) => {
  const page = await openDialog(t, 'Reference');
  await page.getByRole('searchbox').fill('endofmonth');
  await on.click(page, 'Run this example', page.getByRole('article', { name: 'EndOfMonth' }));
  assert.match(await on.textOf(page, 'Script'), /EndOfMonth/);
  assert.match(await page.getByRole('region', { name: 'Output text' }).textContent(), /\d{4}-\d\d-(28|29|30|31)/);
});

test('the lab finds patterns, shows where one stops, and gives all seven dialects', async (t) => {
  const page = await openDialog(t, 'Pattern lab');
  await page.getByLabel('Sample', { exact: true }).fill('01/02/2021');
  await on.button(page, /^MM\/dd\/yyyy 2021-01-02/).click();
  await on.button(page, /^dd\/MM\/yyyy 2021-02-01/).click();
  const dialects = page.locator('.dialects code');
  const expected = ['dd/MM/yyyy', '%d/%m/%Y', 'dd/MM/yyyy', 'DD/MM/YYYY', 'DD/MM/YYYY', '02/01/2006', 'dd/mm/yyyy'];
  await eventually(async () => assert.deepEqual(await dialects.allTextContents(), expected));
  assert.match(await page.locator('.tokens li').nth(2).textContent(), /^MM02/);
  await page.getByRole('textbox', { name: 'Pattern' }).fill('dd/MM-yyyy');
  await page.locator('.tokens [data-stopped=true]', { hasText: '/2021' }).waitFor();
});

test('the run is given as a command and as JavaScript, with its settings', async (t) => {
  const snapshot = {
    script: '<data> | FromCSV',
    settings: { zone: 'Asia/Tokyo' },
    data: { name: 'my data.csv', text: 'a\n1' },
  };
  const page = await on.visit(await newPage(t), on.linkTo(site.url, snapshot));
  await on.button(page, 'Code').click();
  const copy = () => on.copied(page, () => on.button(page, 'Copy the code').click());
  assert.match(await copy(), /datewright run .*'my data\.csv' --zone=Asia\/Tokyo/);
  await page.getByRole('tab', { name: 'JavaScript' }).click();
  assert.match(await copy(), /transform\(.*Asia\/Tokyo/s);
});
