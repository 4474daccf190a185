// A pasted range keeps its rows, and a click does what it says and stays done.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

async function openWith(t, data) {
  const page = await on.visit(await newPage(t), site.url);
  await on.pasteInto(page, 'Data', data);
  return page;
}

/** With its blank rows at either end. */
async function copiedWhole(page) {
  await on.copied(page);
  return page.evaluate(() => navigator.clipboard.readText());
}

const RANGES = [
  ['blanks at both ends', '\r\n17/05/2024\r\n\r\n18/05/2024\r\n\r\n', '\n2024-05-17\n\n2024-05-18\n\n'],
  ['a word in its first cell', 'TBD\n17/05/2024\n18/05/2024\n', 'TBD\n2024-05-17\n2024-05-18\n'],
  ['a blank row in two columns', 'a\t17/05/2024\n\t\nb\t18/05/2024\n', 'a\t2024-05-17\n\t\nb\t2024-05-18\n'],
  ['a quote', '"Big" pipe\t17/05/2024\nb\t18/05/2024\n', '"""Big"" pipe"\t2024-05-17\nb\t2024-05-18\n'],
];

for (const [what, pasted, expected] of RANGES) {
  test(`a range with ${what} is copied back row for row`, async (t) => {
    assert.equal(await copiedWhole(await openWith(t, pasted)), expected);
  });
}

test('a date above serials is a row like them', async (t) => {
  const page = await openWith(t, '\n17/05/2024\n45430\n\n45431\n');
  await on.click(page, 'Excel 1900');
  assert.equal(await copiedWhole(page), '\n2024-05-17\n2024-05-18\n\n2024-05-19\n');
});

test('columns that are kept apart stay so when a cell is corrected', async (t) => {
  const page = await openWith(t, 'date,time\n2021-03-14,09:30\n2021-03-15,18:05');
  assert.deepEqual((await on.rows(page))[0], ['2021-03-14T09:30:00', '09:30']);
  await on.click(page, 'Keep the columns apart');
  await on.editor(page, 'Data').press('ControlOrMeta+End');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('6');
  await eventually(async () => assert.deepEqual((await on.rows(page))[1], ['2021-03-15', '18:06']));
});

test('a header that is turned off stays off, also after Suggest', async (t) => {
  const page = await openWith(t, 'Shipped\n17/05/2024\n18/05/2024');
  await page.getByLabel('Header').selectOption({ label: 'none' });
  const rows = [['Shipped'], ['2024-05-17'], ['2024-05-18']];
  await eventually(async () => assert.deepEqual(await on.rows(page), rows));
  await on.click(page, 'Suggest');
  assert.deepEqual(await on.rows(page), rows);
});

test('Suggest keeps a typed SkipLines', async (t) => {
  const page = await openWith(t, 'a,b\n1,2\nwhen,n\n17/05/2024,3');
  await on.pasteInto(page, 'Script', '<data> | FromCSV SkipLines: 2');
  await on.click(page, 'Suggest');
  assert.deepEqual(await on.rows(page), [['2024-05-17', '3']]);
});

test('two columns of serials are read one after the other', async (t) => {
  const page = await openWith(t, 'a,b\n45430,45440\n45431,45441');
  for (const name of ['a', 'b']) {
    await on.click(page, new RegExp(`^Read ${name} as`));
    if (await on.flagged(page, 'ambiguous').count()) await on.click(page, 'Excel 1900');
  }
  assert.deepEqual((await on.rows(page))[0], ['2024-05-18', '2024-05-28']);
});

test('data without dates says so, and a few dates among words are offered', async (t) => {
  const page = await openWith(t, 'who,what\nAda,tea\nBo,jam');
  await page
    .locator('.advice')
    .getByText(/no column/i)
    .waitFor();
  await on.pasteInto(page, 'Data', `who,what\n${'Ada,pending\n'.repeat(9)}Bo,17 May 2024`);
  await on.button(page, /^Read what as/).waitFor();
});

test('a CSV with one typo in its date column goes from paste to clean dates with one choice', async (t) => {
  const months = Array.from({ length: 24 }, (_, index) => [
    String((index % 12) + 1).padStart(2, '0'),
    2023 + (index > 11),
  ]);
  const csv = (day) =>
    `invoice,due,amount\n${months.map((month, row) => `INV-${row},${day(month, row)},1${row}.50\n`).join('')}`;
  const page = await openWith(
    t,
    csv(([month, year], row) => (row === 13 ? '01/21/2024' : `01/${month}/${year}`)),
  );
  const banner = page.getByRole('group', { name: 'Flagged cells in due' });
  await banner.getByText('too little proof').waitFor();
  await on.button(banner, 'row 14').waitFor();
  await on.click(page, 'Day first, and leave row 14 blank');
  assert.equal(
    await on.downloaded(page, 'CSV'),
    csv(([month, year], row) => (row === 13 ? '' : `${year}-${month}-01`)),
  );
  assert.match(await on.downloaded(page, 'Rejects'), /01\/21\/2024/);
});

test('placeholders and outliers are named, and a click blanks each', async (t) => {
  const days = Array.from({ length: 12 }, (_, row) => `2024-03-${10 + row}`);
  const page = await openWith(t, ['when', '1900-01-01', '1942-03-05', ...days].join('\n'));
  await on.click(page, 'Blank 1900-01-01');
  await on.button(page, /How “when” was read/).click();
  await on.click(page, 'Blank 1942-03-05', page.getByRole('region', { name: 'Column', exact: true }));
  assert.deepEqual((await on.rows(page)).flat(), ['', '', ...days]);
});
