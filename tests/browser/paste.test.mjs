// From pasted or dropped data to clean dates, without writing a script.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';
import { serve } from './server.mjs';

const open = async (t) => on.visit(await newPage(t), site.url);

test('the page opens on a messy column, whose one doubt a click settles', async (t) => {
  const page = await open(t);
  assert.match(await on.textOf(page, 'Script'), /^# /);
  await page.getByText('Paste or drop your own').waitFor();
  assert.equal(await on.flagged(page, 'ambiguous').count(), 2);
  await on.click(page, 'Day first');
  assert.deepEqual((await on.rows(page))[2], ['2024-03-07', 'A-103']);
  assert.equal(await page.locator('.banner:not([data-tone=info])').count(), 0);
});

test('a bare column of ambiguous dates is flagged, settled by a click, and copied back line for line', async (t) => {
  const page = await open(t);
  await on.paste(page, '01/02/2021\n03/04/2021\n\n05/05/2021\n11/12/2021\n');
  await eventually(async () => assert.equal(await on.flagged(page, 'ambiguous').count(), 3));
  await on.click(page, 'Day first');
  assert.equal(await on.flagged(page, 'ambiguous').count(), 0);
  assert.match(await on.textOf(page, 'Script'), /DMY/);
  assert.equal(await on.copied(page), '2021-02-01\n2021-04-03\n\n2021-05-05\n2021-12-11');
});

test('a chosen reading outlives an edit of the data, but says nothing about new data', async (t) => {
  const page = await open(t);
  await on.pasteInto(page, 'Data', '01/02/2021\n03/04/2021');
  await on.click(page, 'Day first');
  await on.editor(page, 'Data').press('ControlOrMeta+End');
  await page.keyboard.type('\n05/06/2021');
  await eventually(async () => assert.deepEqual((await on.rows(page))[2], ['2021-06-05']));
  await on.pasteInto(page, 'Data', '07/08/2021\n09/10/2021');
  assert.equal(await on.flagged(page, 'ambiguous').count(), 2);
});

test('rows pasted over all but the header are new data too', async (t) => {
  const page = await open(t);
  await on.pasteInto(page, 'Data', 'when\n01/02/2021\n03/04/2021');
  await on.click(page, 'Day first');
  await on.editor(page, 'Data').press('ControlOrMeta+Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ControlOrMeta+Shift+End');
  await on.paste(page, '07/08/2021\n09/10/2021\n11/12/2021');
  await eventually(async () => assert.equal(await on.flagged(page, 'ambiguous').count(), 3));
});

test("cells from a spreadsheet replace the example's data, wherever the cursor was", async (t) => {
  const page = await open(t);
  await on.editor(page, 'Data').click();
  await on.paste(page, 'Order\tShipped\r\nA-1\t01/02/2021\r\nB, 2\t03/04/2021\r\n');
  await on.click(page, 'Month first');
  assert.match(await page.getByLabel('Delimiter').locator(':checked').textContent(), /tab \(detected\)/);
  assert.equal(await on.copied(page), 'Order\tShipped\nA-1\t2021-01-02\nB, 2\t2021-03-04');
  const asCsv = await on.copied(page, () => on.choose(page, 'Other ways to copy', 'As CSV'));
  assert.equal(asCsv, 'Order,Shipped\r\nA-1,2021-01-02\r\n"B, 2",2021-03-04');
  const asMarkdown = await on.copied(page, () => on.choose(page, 'Other ways to copy', 'As Markdown'));
  assert.match(asMarkdown, /^\| Order +\| Shipped +\|\n.*\n\| A-1 +\| 2021-01-02 \|/);
  assert.deepEqual(JSON.parse(await on.downloaded(page, 'JSON'))[1], { Order: 'B, 2', Shipped: '2021-03-04' });
});

test('a dropped CSV with a title line and three date columns', async (t) => {
  const page = await open(t);
  const lines = [
    'Orders export,,,',
    'id,ordered,shipped,paid',
    '1,01/02/2021,"Feb 3, 2021",02.03.2021',
    '2,03/04/2021,"Apr 14, 2021",04.05.2021',
  ];
  await on.drop(page, { 'orders.csv': lines.join('\n') });
  assert.deepEqual(await on.headers(page), ['id', 'ordered', 'shipped', 'paid']);
  assert.equal(await on.flagged(page, 'ambiguous').count(), 4);
  await on.click(page, 'Month first', page.getByRole('group', { name: 'Flagged cells in ordered' }));
  assert.equal(await on.flagged(page, 'ambiguous').count(), 2, 'a choice is for one column only');
  await on.click(page, 'Day first', page.getByRole('group', { name: 'Flagged cells in paid' }));
  assert.equal(
    await on.downloaded(page, 'CSV'),
    'id,ordered,shipped,paid\n1,2021-01-02,2021-02-03,2021-03-02\n2,2021-03-04,2021-04-14,2021-05-04\n',
  );
});

test('a pasted SCL script joins date, time and offset columns in two formats', async (t) => {
  const page = await open(t);
  const places = [
    ['Accra', 'January, 01 2000', '01:23:45', '+00:00'],
    ['Lima', 'December, 31 1999', '20:23:45', '-05:00'],
    ['Nairobi', 'January, 01 2000', '04:23:45', '+03:00'],
    ['Kathmandu', 'January, 01 2000', '07:08:45', '+05:45'],
    ['Dakar', '01/01/2000', '01:23:45', '+00:00'],
    ['Marquesas', '31/12/1999', '15:53:45', '-09:30'],
    ['Seoul', '01/01/2000', '10:23:45', '+09:00'],
    ['Suva', '01/01/2000', '14:23:45', '+13:00'],
  ];
  const csv = [['Place', 'Day', 'Clock', 'Offset'], ...places].map((row) => `"${row.join('","')}"`).join('\n');
  const script = `- <schema> = ('additionalProperties': false 'required': ['At']
    'properties': ('Place': ('type': 'string') 'At': ('type': 'string', 'format': 'date-time')))
- <data> | FromCSV
| ArrayMap (In <> Set: 'At' To: $"{<>['Clock']} {<>['Day']} {<>['Offset']}")
| Transform Schema: <schema> DateInputFormats: ['HH:mm:ss MMMM, dd yyyy zzz', 'HH:mm:ss dd/MM/yyyy zzz']
| ToCSV DateTimeFormat: 'yyyy-MM-dd HH:mm:ss' Delimiter: "\\t"
| Print`;
  await on.pasteInto(page, 'Data', csv);
  await on.pasteInto(page, 'Script', script);
  const expected = places.map(([place]) => [place, '2000-01-01 01:23:45']);
  assert.deepEqual(await on.rows(page), expected);
  await page.getByRole('tab', { name: 'Output' }).click();
  const output = await page.getByRole('region', { name: 'Output text' }).textContent();
  assert.equal(output.trimEnd(), [['Place', 'At'], ...expected].map((row) => row.join('\t')).join('\n'));
});

test('separate date, time and offset columns are offered joined', async (t) => {
  const page = await open(t);
  await on.pasteInto(page, 'Data', 'date,time,offset\n2021-03-14,09:30,+02:00\n2021-03-15,18:05,-07:00');
  const joined = async () => (await on.rows(page))[0].includes('2021-03-14T09:30:00+02:00');
  const atFirst = await joined();
  await page.locator('.advice .banner[data-tone=info] .button').first().click();
  await on.settled(page);
  assert.equal(await joined(), !atFirst);
});

test("new data leaves the person's own script alone until they ask, and undo brings it back", async (t) => {
  const page = await open(t);
  const own = '<data> | FromCSV | Take 1';
  await on.pasteInto(page, 'Script', own);
  await on.pasteInto(page, 'Data', 'when\n14 March 2021\n15 March 2021');
  assert.equal(await on.textOf(page, 'Script'), own);
  await on.click(page, 'Use the suggested script');
  assert.deepEqual(await on.rows(page), [['2021-03-14'], ['2021-03-15']]);
  await on.editor(page, 'Script').press('ControlOrMeta+Z');
  assert.equal(await on.textOf(page, 'Script'), own);
});

test('the delimiter and the header can be changed, and the script then says so', async (t) => {
  const page = await open(t);
  await on.pasteInto(page, 'Data', 'a,b;c\n1,2;3\n4,5;6');
  await page.getByLabel('Delimiter').selectOption({ label: 'semicolon' });
  await eventually(async () => assert.deepEqual(await on.headers(page), ['a,b', 'c']));
  await page.getByLabel('Header').selectOption({ label: 'none' });
  await eventually(async () => assert.deepEqual((await on.rows(page))[0], ['a,b', 'c']));
  assert.match(await on.textOf(page, 'Script'), /FromCSV.*Delimiter: ';'/);
});

test('a UTF-16 file is previewed and read', async (t) => {
  const page = await open(t);
  await on.drop(page, { 'wide.txt': Buffer.from('\ufeffwo\twann\r\nKöln\t3. März 2021\r\n', 'utf16le') });
  assert.match(await page.getByRole('region', { name: 'Preview of the data' }).textContent(), /Köln/);
  assert.deepEqual(await on.rows(page), [['Köln', '2021-03-03']]);
});

test('FileRead opens a dropped file, and FileWrite offers a download', async (t) => {
  const page = await open(t);
  await on.pasteInto(page, 'Script', "FileRead 'days.csv' | FromCSV | ParseDates | ToCSV | FileWrite 'out.csv'");
  await on.drop(page, { 'days.csv': 'day\n2 May 2020\n' });
  assert.equal(await on.downloaded(page, on.button(page, 'out.csv')), 'day\n2020-05-02\n');
});

test('a URL is loaded on a click, and a failure is explained', async (t) => {
  const other = await serve({ files: { 'd.csv': 'day\n2 May 2020' }, headers: { 'access-control-allow-origin': '*' } });
  t.after(other.close);
  const page = await open(t);
  await on.choose(page, 'Open', 'Load a URL');
  await page.getByLabel('Address').fill(`${other.url}missing.csv`);
  await on.button(page, 'Load').click();
  await page.getByText('answered with status 404').waitFor();
  await page.getByLabel('Address').fill(`${other.url}d.csv`);
  assert.deepEqual(other.served, []);
  await on.button(page, 'Load').click();
  await eventually(async () => assert.deepEqual(await on.rows(page), [['2020-05-02']]));
});
