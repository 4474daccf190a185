// Files as people bring them open by clicks alone, and go back in the form they came in.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { onPath, outputOf } from '../../scripts/shell.mjs';
import { assertAccessible, eventually, newPage, site } from './browser.mjs';
import * as on from './playground.mjs';

/** Two sheets, each under a title. The second has real dates and dates as text in one column. */
const WORKBOOK = readFileSync(new URL('fixtures/orders.xlsx', import.meta.url));
const ORDERS = [
  ['00123', '2024-03-14', '12.5'],
  ['04109', '2024-03-25', '8'],
  ['10115', '2024-04-19', '40'],
  ['00456', '2024-05-02', '7.25'],
];

const open = async (t) => on.visit(await newPage(t), site.url);
const assertRows = (page, rows) => eventually(async () => assert.deepEqual(await on.rows(page), rows));

function inWindows1250(text) {
  const characters = new TextDecoder('windows-1250').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return Buffer.from([...text].map((character) => characters.indexOf(character)));
}

const READ_WITH_OPENPYXL = `import openpyxl, sys
for zip_code, placed, _ in openpyxl.load_workbook(sys.argv[1]).active.iter_rows(min_row=2, values_only=True):
    print(repr(zip_code), placed.date())`;

test('a workbook with a title, two sheets and mixed dates comes back as a workbook of real dates', async (t) => {
  const page = await open(t);
  await on.drop(page, { 'orders.xlsx': WORKBOOK });
  assert.deepEqual(await on.headers(page), ['ref', 'sent']);
  await assertAccessible(page);
  await page.getByLabel('Sheet').selectOption('Orders');
  await assertRows(page, ORDERS);
  const [download] = await Promise.all([page.waitForEvent('download'), on.choose(page, 'Download', 'Excel workbook')]);
  const folder = mkdtempSync(join(tmpdir(), 'datewright-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const saved = join(folder, download.suggestedFilename());
  await download.saveAs(saved);

  await on.openFile(page, saved);
  await on.pasteInto(page, 'Script', '<data> | FromExcel');
  await assertRows(page, ORDERS);
  assert.deepEqual(await page.locator('.grid-kind').allTextContents(), ['text', 'date', 'number']);

  const hasOpenpyxl = outputOf('python3', ['-c', 'import openpyxl']) !== undefined;
  await t.test('openpyxl sees them', { skip: !hasOpenpyxl && 'it is not installed' }, () => {
    const seen = execFileSync('python3', ['-c', READ_WITH_OPENPYXL, saved], { encoding: 'utf8' });
    assert.deepEqual(
      seen.trim().split(/\r?\n/),
      ORDERS.map(([zip, placed]) => `'${zip}' ${placed}`),
    );
  });
  await t.test('LibreOffice sees them', { skip: !onPath('soffice') && 'it is not installed' }, () => {
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    execFileSync('soffice', [profile, '--headless', '--convert-to', 'fods', '--outdir', folder, saved], {
      stdio: 'ignore',
    });
    const sheet = readFileSync(saved.replace(/xlsx$/, 'fods'), 'utf8');
    const dates = [...sheet.matchAll(/value-type="date" office:date-value="([\d-]+)"/g)].map(([, day]) => day);
    assert.deepEqual(
      dates,
      ORDERS.map(([, placed]) => placed),
    );
    assert.match(sheet, /value-type="string"[^>]*>\s*<text:p>00123</);
  });
});

test('the other sheets of a workbook are buttons with previews', async (t) => {
  const page = await open(t);
  await on.drop(page, { 'orders.xlsx': WORKBOOK });
  await on.click(page, /Orders/, page.locator('.advice'));
  await assertRows(page, ORDERS);
});

test('a Windows-1250 bank export comes back with clean dates, its accents and its semicolons', async (t) => {
  const table = [
    'Data;Odbiorca;Kwota',
    '14.03.2024;Żabka Łódź;-12,50',
    '02.04.2024;Księgarnia;-49,00',
    '19.04.2024;Pensja;4100,00',
  ];
  const lines = ['Rachunek;PL00 1234 5678', 'Okres;marzec i kwiecień', '', ...table, '', 'Saldo końcowe;4038,50', ''];
  const page = await open(t);
  await on.drop(page, { 'wyciag.csv': inWindows1250(lines.join('\r\n')) });
  await assertAccessible(page);
  await on.click(page, /1250.*kwiecień/);
  await page.locator('.advice').getByText('Saldo końcowe').waitFor();
  assert.equal(
    await on.downloaded(page, 'CSV'),
    '\ufeffData;Odbiorca;Kwota\r\n2024-03-14;Żabka Łódź;-12,50\r\n2024-04-02;Księgarnia;-49,00\r\n2024-04-19;Pensja;4100,00\r\n',
  );
});

test("a file's byte-order mark, semicolons and line ends outlive the correction of a cell", async (t) => {
  const page = await open(t);
  await on.drop(page, { 'termine.csv': '\ufeffwer;wann\r\nJörg;14.03.2024\r\nZoë;31.04.2024' });
  await on.editor(page, 'Data').press('ControlOrMeta+End');
  for (const key of [...Array(5).fill('ArrowLeft'), 'Backspace', '5']) await page.keyboard.press(key);
  await on.settled(page);
  assert.equal(await on.downloaded(page, 'CSV'), '\ufeffwer;wann\r\nJörg;2024-03-14\r\nZoë;2024-05-31\r\n');
});

test('several files are offered as one table, each with its own order of day and month', async (t) => {
  const page = await open(t);
  await on.drop(page, {
    'uk.csv': 'when,n\n25/03/2024,1\n01/04/2024,2\n',
    'us.csv': 'n;when\n3;03/26/2024\n4;04/02/2024\n',
  });
  await on.click(page, 'Stack all 2 files');
  const dates = async () => (await on.rows(page)).map((row) => row.find((cell) => cell.startsWith('2024')));
  await eventually(async () =>
    assert.deepEqual(await dates(), ['2024-03-25', '2024-04-01', '2024-03-26', '2024-04-02']),
  );
  await page.reload();
  await on.settled(page);
  assert.equal((await dates()).length, 4);
});

test('a damaged workbook says so, and the next file opens', async (t) => {
  const page = await open(t);
  await on.drop(page, { 'cut.xlsx': WORKBOOK.subarray(0, 2000) });
  await page
    .locator('.result')
    .getByText(/damaged|cut short/)
    .waitFor();
  await on.drop(page, {
    'app.log': '2024-03-14 09:15:00 INFO started\n  in 3 ms\n2024-03-14 09:16:10 WARN slow, retrying\n',
  });
  assert.deepEqual(await on.headers(page), ['time', 'text']);
});
