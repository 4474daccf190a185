// Links. The fixture is of the first format: never change it, as every release must open it.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8').trim();
const SCRIPT = '<data> | FromCSV | ParseDates # mine 😀';
const DATA = 'où,when\nParis,2021-03-14T09:30:00Z';

async function withOwnWork(t) {
  const page = await on.visit(await newPage(t), site.url);
  await on.pasteInto(page, 'Data', DATA);
  await on.pasteInto(page, 'Script', SCRIPT);
  return page;
}

async function assertOwnWork(page) {
  await eventually(async () => assert.equal(await on.textOf(page, 'Script'), SCRIPT));
  assert.equal(await on.textOf(page, 'Data'), DATA);
}

async function share(page, { withData }) {
  await on.button(page, 'Share').click();
  await page.getByLabel('Include the data').setChecked(withData);
  const link = await on.copied(page, () => on.button(page, 'Copy link').click());
  await page.keyboard.press('Escape');
  return link;
}

test('a link restores the script and settings in a fresh profile, and the data only if ticked', async (t) => {
  const page = await withOwnWork(t);
  await page.getByLabel('Zone').fill('Asia/Tokyo');
  await page.keyboard.press('Enter');

  const bare = await on.visit(await newPage(t), await share(page, { withData: false }));
  assert.equal(await on.textOf(bare, 'Script'), SCRIPT);
  assert.equal(await bare.getByLabel('Zone').inputValue(), 'Asia/Tokyo');
  assert.equal(await on.textOf(bare, 'Data'), '');

  const whole = await on.visit(await newPage(t), await share(page, { withData: true }));
  await assertOwnWork(whole);
  assert.deepEqual(await on.rows(whole), [['Paris', '2021-03-14T18:30:00+09:00']]);
});

const FIXTURE_ROWS = [
  ['Zürich 😀', '2021-02-01T17:30:00+09:00', '2024-06-01', 'note'],
  ['Lyon', '2021-04-04T02:00:00+09:00', '2024-06-01', 'note'],
];

test('a link of the first format opens', async (t) => {
  const page = await on.visit(await newPage(t), site.url + fixture('link-v1.txt'));
  assert.deepEqual(await on.rows(page), FIXTURE_ROWS);
});

test('a cut, damaged, oversized or newer link says so, and the saved work stays', async (t) => {
  const page = await withOwnWork(t);
  const good = site.url + fixture('link-v1.txt');
  const links = [
    [good.slice(0, -3), 'cut short or damaged'],
    [on.linkTo(site.url, { script: ' '.repeat(9 * 2 ** 20) }), 'more than 8 MB'],
    [`${good.slice(0, -40)}AAAA${good.slice(-36)}`, 'cut short or damaged'],
    [good.replace('#v1.', '#v2.'), 'newer release'],
    [on.linkTo(site.url, { script: 7 }), 'cut short or damaged'],
  ];
  for (const [link, message] of links) {
    await page.goto('about:blank');
    await page.goto(link);
    await page.getByRole('alert').getByText(message).waitFor();
    await assertOwnWork(page);
  }
});

test('data too large for a link is refused', async (t) => {
  const page = await on.visit(await newPage(t), site.url);
  const buffer = Buffer.from(
    randomBytes(2 ** 20)
      .toString('base64')
      .replace(/.{64}/g, '$&\n'),
  );
  await on.openFile(page, { name: 'noise.csv', mimeType: 'text/csv', buffer });
  await on.button(page, 'Share').click();
  await page.getByLabel('Include the data').check();
  await page.getByText('too large for a link').waitFor();
  assert(await on.button(page, 'Copy link').isDisabled());
});

test("a reading that was clicked travels in a link, but not on to the recipient's data", async (t) => {
  const page = await on.visit(await newPage(t), site.url);
  await on.pasteInto(page, 'Data', 'when\n01/02/2021');
  await on.pasteInto(page, 'Script', SCRIPT);
  await on.click(page, 'Day first');
  const theirs = await on.visit(await newPage(t), await share(page, { withData: true }));
  assert.deepEqual(await on.rows(theirs), [['2021-02-01']]);
  await on.pasteInto(theirs, 'Data', 'when\n03/04/2021');
  assert.equal(await on.flagged(theirs, 'ambiguous').count(), 1);
  assert.equal(await on.textOf(theirs, 'Script'), SCRIPT);
});
