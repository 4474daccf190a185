// Writing and running scripts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

const data = { name: 'trips.csv', text: 'city,départ\nOslo,2021-03-14T09:30:00Z\nLima,2021-03-15T18:05:00Z\n' };
const open = async (t, script) => on.visit(await newPage(t), on.linkTo(site.url, { script, data }));

const SLIPS = [
  ['step', 'FromCVS', 'FromCSV', '<data> | FromCVS'],
  ['column', 'dépatr', 'départ', "<data> | FromCSV | ParseDates 'dépatr'"],
  ['zone', 'Europe/Olso', 'Europe/Oslo', "<data> | FromCSV | ParseDates 'départ' Zone: 'Europe/Olso'"],
];

for (const [what, wrong, right, script] of SLIPS) {
  for (const before of ['', '/* 😀 déjà 👩‍👩‍👧 */ ']) {
    test(`a mistyped ${what} is underlined and fixed${before && ', after emoji and accents'}`, async (t) => {
      const page = await open(t, before + script);
      const underline = page.locator('.cm-lintRange-error');
      await underline.first().hover();
      assert.equal((await underline.allTextContents()).join('').replaceAll("'", ''), wrong);
      await page.locator('.cm-diagnosticAction', { hasText: right }).click();
      await on.settled(page);
      assert.equal(await on.textOf(page, 'Script'), before + script.replace(wrong, right));
      assert.equal((await on.rows(page)).length, 2);
      await underline.waitFor({ state: 'detached' });
    });
  }
}

test('a fix is also a button beside its problem, and a key in the editor', async (t) => {
  const page = await open(t, '<data> | FromCVS');
  await on.click(page, /FromCSV/, page.getByRole('list', { name: 'Problems' }));
  assert.equal(await on.textOf(page, 'Script'), '<data> | FromCSV');
  await on.pasteInto(page, 'Script', '<data> | FromCSV | ParseDats');
  await page.locator('.cm-lintRange-error').waitFor();
  await page.keyboard.press('ControlOrMeta+.');
  assert.equal(await on.textOf(page, 'Script'), '<data> | FromCSV | ParseDates');
});

test('completion offers steps, columns, parameters, zones and enums; hovering explains a step', async (t) => {
  const page = await open(t, '<data> | FromCSV | ');
  await on.editor(page, 'Script').press('End');
  async function complete(typed, option) {
    await page.keyboard.type(typed);
    await page.getByRole('listbox').getByRole('option', { name: option }).first().click();
  }
  await complete('ParseDa', 'ParseDates');
  await complete(" 'dép", 'départ');
  await complete(' Zon', /^Zone/);
  await complete("'Asia/Tok", 'Asia/Tokyo');
  await complete(' ErrorBehavior: Bla', 'Blank');
  await eventually(async () => assert.deepEqual((await on.rows(page))[0], ['Oslo', '2021-03-14T18:30:00+09:00']));
  await page.locator('.cm-content .token-step', { hasText: 'FromCSV' }).hover();
  assert.match(await page.locator('.hover-help').textContent(), /Delimiter/);
});

test('clicking a middle step shows its table, in the list or in the script', async (t) => {
  const page = await open(t, "<data> | FromCSV | SelectColumns 'city' | Take 1 | ToCSV | Print");
  assert.deepEqual(await on.rows(page), [['Oslo']]);
  await on.button(page.getByRole('list', { name: 'Steps' }), /^SelectColumns 2 rows · .* ms$/).click();
  await eventually(async () => assert.deepEqual(await on.rows(page), [['Oslo'], ['Lima']]));
  await page.locator('.cm-content .token-step', { hasText: 'FromCSV' }).click();
  await eventually(async () => assert.deepEqual(await on.headers(page), ['city', 'départ']));
});

test('a half-typed script leaves the last table in view, but not to be copied', async (t) => {
  const page = await open(t, '<data> | FromCSV');
  await on.pasteInto(page, 'Script', '<data> | FromCSV | (');
  assert.equal((await on.rows(page)).length, 2);
  await page.getByText('From an earlier run').waitFor();
  assert(await on.button(page, 'Copy').isDisabled());
});

test('Stop ends an endless loop, help works meanwhile, and the next run works', async (t) => {
  const page = await newPage(t);
  await page.goto(on.linkTo(site.url, { script: 'While true (DoNothing)', data }));
  await page.getByRole('progressbar').waitFor();
  await page.locator('.cm-content .token-step', { hasText: 'While' }).hover();
  await page.locator('.hover-help').waitFor();
  await on.click(page, 'Stop');
  await page.getByText('The run was stopped').waitFor();

  await on.pasteInto(page, 'Script', '<data> | FromCSV');
  await page.getByText('Slow script').waitFor();
  assert.equal(await on.grid(page).count(), 0);
  await page.keyboard.press('ControlOrMeta+Enter');
  await on.settled(page);
  assert.equal((await on.rows(page)).length, 2);

  await page.keyboard.type(' | Take 1');
  await eventually(async () => assert.equal((await on.rows(page)).length, 1));
});

test('a double click on Stop does not start the script again', async (t) => {
  const page = await newPage(t);
  await page.goto(on.linkTo(site.url, { script: 'While true (DoNothing)', data }));
  await on.button(page, 'Stop').dblclick({ delay: 50 });
  await page.getByText('The run was stopped').waitFor();
});

test('Enter after a whole name or a bar is a new line, and after part of a name completes it', async (t) => {
  const page = await open(t, '<data> ');
  await on.editor(page, 'Script').press('End');
  async function enterAfter(typed, isListed) {
    await page.keyboard.type(typed);
    if (isListed) await page.getByRole('listbox').waitFor();
    // A list takes no key in its first moments.
    await page.waitForTimeout(400);
    await page.keyboard.press('Enter');
  }
  await enterAfter('| FromCSV', true);
  await enterAfter('|', false);
  await enterAfter('ParseDat', true);
  assert.equal(await on.textOf(page, 'Script'), '<data> | FromCSV\n|\nParseDates');
});

test('Ctrl+Enter in a setting runs with what was typed there', async (t) => {
  const page = await open(t, '<data> | FromCSV | ParseDates');
  await page.getByLabel('Zone').fill('Asia/Tokyo');
  await page.keyboard.press('ControlOrMeta+Enter');
  await eventually(async () => assert.equal((await on.rows(page))[0][1], '2021-03-14T18:30:00+09:00'));
});

test('Undo takes back a click, by its button or by its key from anywhere', async (t) => {
  const script = "[(day: '01/02/2021')] | ParseDates 'day'";
  const page = await open(t, script);
  for (const undo of [() => on.button(page, 'Undo').click(), () => page.keyboard.press('ControlOrMeta+Z')]) {
    await on.click(page, 'Day first');
    await undo();
    assert.equal(await on.textOf(page, 'Script'), script);
  }
});

test('the zone, locale and clock reach the run, and a wrong one is named', async (t) => {
  const page = await open(t, "[(now: (Now) day: '01/02/2021')] | ParseDates 'day'");
  async function set(label, value) {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press('Enter');
    await on.settled(page);
  }
  await on.click(page, 'Pin the clock');
  assert.match(await page.getByLabel('Clock', { exact: true }).inputValue(), /^\d{4}-.*Z$/);
  await set('Clock', '2024-06-01T12:00:00Z');
  await set('Zone', 'Asia/Tokyo');
  await set('Locale', 'en-GB');
  assert.deepEqual(await on.rows(page), [['2024-06-01T21:00:00+09:00', '2021-02-01']]);
  await set('Zone', 'Mars/Olympus');
  await page.getByRole('list', { name: 'Problems' }).getByText('Mars/Olympus').first().waitFor();
});

test('the reference finds steps by the words that people use for them', async (t) => {
  const page = await open(t, '<data> | FromCSV');
  await on.button(page, 'Reference').click();
  for (const [words, step] of Object.entries({ 'days between': 'DateDiff', timezone: 'DateToZone' })) {
    await page.getByRole('searchbox').fill(words);
    await on.button(page.getByRole('dialog'), step).waitFor();
  }
});
