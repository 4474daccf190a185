// Links and saved work. The fixtures are of the first format: never change them, as every release must open them.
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

test('a link leaves saved work intact, also when it is edited and reloaded', async (t) => {
  const page = await withOwnWork(t);
  await page.goto(on.linkTo(site.url, { script: "Print 'theirs'" }));
  await page.getByText('Your own work is untouched').waitFor();
  await on.pasteInto(page, 'Script', "Print 'edited'");
  await page.reload();
  await on.settled(page);
  assert.equal(await on.textOf(page, 'Script'), "Print 'edited'");
  await assertOwnWork(await on.visit(await page.context().newPage(), site.url));
  await on.click(page, 'Back to my work');
  await assertOwnWork(page);
  assert.equal(page.url(), site.url);
});

test('an example leaves saved work intact, until it is asked to replace it', async (t) => {
  const page = await withOwnWork(t);
  await on.button(page, 'Examples').click();
  await page.locator('.gallery button').first().click();
  await assertOwnWork(await on.visit(await page.context().newPage(), site.url));
  await on.click(page, 'Replace my work with this');
  const later = await on.visit(await page.context().newPage(), site.url);
  assert.match(await on.textOf(later, 'Script'), /^# /);
});

const FIXTURE_ROWS = [
  ['Zürich 😀', '2021-02-01T17:30:00+09:00', '2024-06-01', 'note'],
  ['Lyon', '2021-04-04T02:00:00+09:00', '2024-06-01', 'note'],
];

test('a link of the first format opens', async (t) => {
  const page = await on.visit(await newPage(t), site.url + fixture('link-v1.txt'));
  assert.deepEqual(await on.rows(page), FIXTURE_ROWS);
});

test('saved work of the first format opens', async (t) => {
  const localStorage = [{ name: 'datewright.work', value: fixture('saved-v1.json') }];
  const page = await newPage(t, { storageState: { cookies: [], origins: [{ origin: site.origin, localStorage }] } });
  assert.deepEqual(await on.rows(await on.visit(page, site.url)), FIXTURE_ROWS);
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

const BROKEN_STORAGE = {
  blocked: () => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('denied', 'SecurityError');
        },
      });
    }
  },
  full: () => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage ${state}, the page works and says that nothing is saved`, async (t) => {
    const page = await newPage(t);
    await page.addInitScript(breakStorage);
    await on.visit(page, site.url);
    await on.pasteInto(page, 'Data', 'when\n2 May 2020');
    assert.deepEqual(await on.rows(page), [['2020-05-02']]);
    await page.getByText('this work is not saved').waitFor();
  });
}

test('unreadable saved work gives way to the example', async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => localStorage.setItem('datewright.work', '{"script":'));
  assert((await on.rows(await on.visit(page, site.url))).length > 1);
});
