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

const labRow = (page, tool) => page.getByRole('row', { name: tool }).locator('code').allTextContents();

test('the lab asks which reading is meant, keeps it in another dialect, and shows where a pattern stops', async (t) => {
  const page = await openDialog(t, 'Pattern lab');
  const pattern = page.getByRole('textbox', { name: 'Pattern' });
  await page.getByLabel('Sample', { exact: true }).fill('1/2/2021');
  await page.getByText('The sample is ambiguous').waitFor();
  assert.equal(await pattern.inputValue(), '');
  await on.button(page, /^M\/d\/yyyy 2021-01-02 · month first/).click();
  await eventually(async () => assert.deepEqual(await labRow(page, 'DuckDB'), ['%m/%d/%Y', '%-m/%-d/%Y']));
  await page.getByLabel('Dialect').selectOption('go');
  await eventually(async () => assert.equal(await pattern.inputValue(), '1/2/2006'));
  await pattern.fill('02/01-2006');
  await page.locator('.tokens [data-stopped=true]', { hasText: '/2021' }).waitFor();
  await page.getByLabel('Dialect').selectOption('java');
  await eventually(async () => assert.equal(await pattern.inputValue(), 'dd/MM-yyyy'));
});

test('in the lab a slip gets no tick, and one click mends it', async (t) => {
  const page = await openDialog(t, 'Pattern lab');
  await page.getByLabel('Sample', { exact: true }).fill('2021-03-25 14:05:06');
  await page.getByLabel('Dialect').selectOption('java');
  await page.getByRole('textbox', { name: 'Pattern' }).fill('yyyy-MM-dd HH:mm:SS');
  await page.getByText("'SS' is the fraction of a second").waitFor();
  assert.equal(await page.getByText('Reads as').count(), 0);
  await on.button(page, 'Use yyyy-MM-dd HH:mm:ss').click();
  await page.getByText('Reads as 2021-03-25T14:05:06').waitFor();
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
