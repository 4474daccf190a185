// Saved work: nothing that was typed or pasted is lost. Never change the fixtures, as every release must open them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible, eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

const SCRIPT = '<data> | FromCSV | ParseDates # mine 😀';
const DATA = 'où,when\nParis,2021-03-14T09:30:00Z';
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const FORMAT_1 = fixture('saved-v1.json');
const FIXTURE_ROWS = [
  ['Zürich 😀', '2021-02-01T17:30:00+09:00', '2024-06-01', 'note'],
  ['Lyon', '2021-04-04T02:00:00+09:00', '2024-06-01', 'note'],
];

const open = async (t, options) => on.visit(await newPage(t, options), site.url);
const newTab = async (page, url = site.url) => on.visit(await page.context().newPage(), url);
const withFormat1 = (value) => ({
  storageState: { cookies: [], origins: [{ origin: site.origin, localStorage: [{ name: 'datewright.work', value }] }] },
});

async function doOwnWork(page) {
  await on.pasteInto(page, 'Data', DATA);
  await on.pasteInto(page, 'Script', SCRIPT);
  return page;
}

const assertText = (page, name, text) => eventually(async () => assert.equal(await on.textOf(page, name), text));

async function assertOwnWork(page) {
  await assertText(page, 'Script', SCRIPT);
  await assertText(page, 'Data', DATA);
}

async function recent(page) {
  await on.button(page, 'Recent').click();
  await page.getByRole('menu').waitFor();
  const titles = await page.getByRole('menuitem').locator(':scope > :first-child').allTextContents();
  await page.keyboard.press('Escape');
  return titles.slice(0, -2);
}

async function reopen(page, title) {
  await on.choose(page, 'Recent', title);
  await on.settled(page);
}

async function runReferenceExample(page) {
  await on.button(page, 'Reference').click();
  await on.click(page, 'Run this example');
}

async function reload(page) {
  await page.reload();
  await on.settled(page);
}

test('a tab that was open already saves nothing over the work of another', async (t) => {
  const first = await open(t);
  const second = await newTab(first);
  await doOwnWork(first);
  await on.click(second, 'Pin the clock');
  await on.button(second, 'Examples').click();
  await second.locator('.gallery button').first().click();
  await on.click(second, 'Pin the clock');
  await assertOwnWork(await newTab(first));
});

test('a document has one writing tab, and the edits of another go into a copy', async (t) => {
  const first = await doOwnWork(await open(t));
  const second = await newTab(first);
  await on.pasteInto(second, 'Script', "Print 'second'");
  await second.getByText('go into a copy').waitFor();
  await reload(first);
  await assertOwnWork(first);
  await reload(second);
  await assertText(second, 'Script', "Print 'second'");
  assert.equal((await recent(first)).length, 2);
});

test('a tab with an old view of a document does not save over what a closed tab did since', async (t) => {
  const first = await doOwnWork(await open(t));
  const stale = await newTab(first);
  await on.pasteInto(first, 'Script', "Print 'later'");
  await first.close();
  await on.click(stale, 'Pin the clock');
  await stale.getByText('go into a copy').waitFor();
  await reopen(stale, /^où(?!.*copy)/);
  await assertText(stale, 'Script', "Print 'later'");
});

test('an edited link outlives a reload and an example, and leaves saved work alone', async (t) => {
  const page = await doOwnWork(await open(t));
  await page.goto(on.linkTo(site.url, { script: "Print 'theirs'" }));
  await page.getByText('Your own work is untouched').waitFor();
  await on.pasteInto(page, 'Script', "Print 'edited'");
  assert.equal(page.url(), site.url);
  await reload(page);
  await assertText(page, 'Script', "Print 'edited'");
  await runReferenceExample(page);
  await on.click(page, 'Back to my work');
  await assertText(page, 'Script', "Print 'edited'");
  await reopen(page, /^où/);
  await assertOwnWork(page);
});

test("undo goes back through the document's own edits alone, also after a reload", async (t) => {
  const page = await doOwnWork(await open(t));
  await on.pasteInto(page, 'Script', "Print 'over it'");
  await runReferenceExample(page);
  await on.click(page, 'Back to my work');
  await assertText(page, 'Script', "Print 'over it'");
  await reload(page);
  await on.editor(page, 'Script').press('ControlOrMeta+Z');
  await assertOwnWork(page);
  await on.editor(page, 'Data').press('ControlOrMeta+Z');
  assert.notEqual(await on.textOf(page, 'Data'), '', 'the example of the reference has no data');
});

test('new data starts a new document, and the last stays under Recent', async (t) => {
  const page = await doOwnWork(await open(t));
  await on.drop(page, { 'next.csv': 'when\n2 May 2020' });
  await assertText(page, 'Script', SCRIPT);
  await on.click(page, 'Clear');
  assert.deepEqual((await recent(page)).slice(-2), ['next.csv', 'où,when Paris,2021-03-14T09:30:00Z']);
  await reopen(page, /^où/);
  await assertOwnWork(page);
});

test('documents are renamed and deleted', async (t) => {
  const page = await doOwnWork(await open(t));
  await on.drop(page, { 'next.csv': 'when\n2 May 2020' });
  await on.choose(page, 'Recent', 'Rename or delete');
  await on.button(page.getByRole('listitem', { name: /^où/ }), 'Rename').click();
  await page.getByLabel('Name', { exact: true }).fill('Trips');
  await assertAccessible(page);
  await page.keyboard.press('Enter');
  await page.getByRole('listitem', { name: 'Trips' }).waitFor();
  const next = page.getByRole('listitem', { name: 'next.csv' });
  await on.button(next, 'Delete').click();
  await next.getByText('cannot be undone').waitFor();
  await on.button(next, 'Delete').click();
  await next.waitFor({ state: 'detached' });
  await reload(page);
  assert.deepEqual(await recent(page), ['Trips']);
});

test('deleted data is not left in the undo history of the document that followed it', async (t) => {
  const page = await doOwnWork(await open(t));
  await on.drop(page, { 'next.csv': 'when\n2 May 2020' });
  await on.choose(page, 'Recent', 'Rename or delete');
  const first = page.getByRole('listitem', { name: /^où/ });
  for (const _ of ['ask', 'confirm']) await on.button(first, 'Delete').click();
  await first.waitFor({ state: 'detached' });
  const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  assert(stored.includes('2 May 2020') && !stored.includes('Paris'));
});

const BULKY = {
  'in UTF-16': { base64: Buffer.from('\ufeffwhen\n2 May 2020\n', 'utf16le').toString('base64') },
  'too large to edit': { text: `when\n${'2 May 2020\n'.repeat(60_000)}` },
};

for (const [what, content] of Object.entries(BULKY)) {
  test(`a link's data that is ${what} is still there after a keystroke and a reload`, async (t) => {
    const snapshot = { script: '<data> | FromCSV | ParseDates', data: { name: 'big.csv', ...content } };
    const page = await on.visit(await newPage(t), on.linkTo(site.url, snapshot));
    await on.editor(page, 'Script').press('End');
    await page.keyboard.type(' ');
    await on.settled(page);
    await reload(page);
    assert.deepEqual((await on.rows(page))[0], ['2020-05-02']);
    await assertText(page, 'Script', `${snapshot.script} `);
  });
}

/** Storage with room for a script, but not for its data. */
function refuseData() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (record) {
    if (record.data) throw new DOMException('full', 'QuotaExceededError');
    return put.call(this, record);
  };
}

test('a file that storage cannot hold is asked for again, and its script stays as it was', async (t) => {
  const page = await newPage(t);
  page.on('dialog', (leaving) => leaving.accept());
  await page.addInitScript(refuseData);
  await on.visit(page, site.url);
  const file = { 'days.csv': 'when\n01/02/2021\n03/04/2021' };
  await on.drop(page, file);
  await on.click(page, 'Day first');
  await page.getByText('the data is too large for storage').waitFor();
  const script = await on.textOf(page, 'Script');
  await reload(page);
  await page.getByText('Open days.csv again').waitFor();
  await on.drop(page, file);
  assert.deepEqual(await on.rows(page), [['2021-02-01'], ['2021-04-03']]);
  await assertText(page, 'Script', script);

  await reload(page);
  await on.drop(page, { 'days.csv': 'when\n05/06/2021' });
  assert.equal(await on.flagged(page, 'ambiguous').count(), 1, 'another file of that name is not read by the choice');
});

const BROKEN_STORAGE = {
  blocked: () => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('denied', 'SecurityError');
        },
      });
    }
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage ${state}, the page says that nothing is saved, and keeps the work while it is open`, async (t) => {
    const page = await newPage(t);
    await page.addInitScript(breakStorage);
    await doOwnWork(await on.visit(page, site.url));
    await page.getByText('this work is not saved').waitFor();
    await runReferenceExample(page);
    await reopen(page, /^où/);
    await assertOwnWork(page);
    await page.getByText('this work is not saved').waitFor();
  });
}

test('saved work of the first format becomes a document, whole', async (t) => {
  const page = await open(t, withFormat1(FORMAT_1));
  const { script, data, settings } = JSON.parse(FORMAT_1);
  for (const _ of ['as it is migrated', 'from the new format']) {
    assert.deepEqual(await on.rows(page), FIXTURE_ROWS);
    await assertText(page, 'Script', script);
    await assertText(page, 'Data', data.text);
    assert.equal(await page.getByLabel('Locale').inputValue(), settings.locale);
    assert.deepEqual(await recent(page), ['trips.csv']);
    assert.equal(await page.evaluate(() => localStorage.getItem('datewright.work')), null);
    await reload(page);
  }
});

test('saved work of the first format stays where it is while it cannot be migrated', async (t) => {
  const page = await newPage(t, withFormat1(FORMAT_1));
  await page.addInitScript(BROKEN_STORAGE.full);
  assert.equal((await on.rows(await on.visit(page, site.url)))[1][0], 'Lyon');
  assert.equal(await page.evaluate(() => localStorage.getItem('datewright.work')), FORMAT_1);
});

function storeFormat2(stores) {
  const request = indexedDB.open('datewright', 2);
  request.onupgradeneeded = () => {
    for (const [name, records] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name, { keyPath: 'id' });
      for (const record of records) store.put(record);
    }
  };
}

test('a document of the second format opens', async (t) => {
  const page = await newPage(t);
  await page.addInitScript(storeFormat2, JSON.parse(fixture('saved-v2.json')));
  await reopen(await on.visit(page, site.url), 'Trips');
  await eventually(async () => assert.deepEqual(await on.rows(page), FIXTURE_ROWS));
});

test('unreadable saved work gives way to the example', async (t) => {
  assert((await on.rows(await open(t, withFormat1('{"script":')))).length > 1);
});
