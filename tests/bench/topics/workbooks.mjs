// A workbook of real dates, text and numbers, written by SheetJS and read back as CSV.
import { createRequire } from 'node:module';

/** SheetJS needs gigabytes for more. */
const MOST_ROWS = 200_000;
const EXCEL_1970 = 25_569;
const sheetJs = () => createRequire(new URL('../peers/', import.meta.url))('xlsx');

function make(random, wanted) {
  const count = Math.min(wanted, MOST_ROWS);
  const { utils, write } = sheetJs();
  const rows = Array.from({ length: count }, (_, id) => [
    id,
    `customer ${random(5000)}`,
    19_000 + random(1500),
    random(1e5),
  ]);
  const header = ['id', 'customer', 'day', 'cents'];
  const cells = rows.map(([id, name, day, cents]) => [
    id,
    name,
    { t: 'n', v: EXCEL_1970 + day, z: 'yyyy-mm-dd' },
    cents,
  ]);
  const workbook = utils.book_new();
  utils.book_append_sheet(workbook, utils.aoa_to_sheet([header, ...cells], { dense: true }), 'Orders');
  const lines = rows.map(([id, name, day, cents]) => [
    id,
    name,
    new Date(day * 864e5).toISOString().slice(0, 10),
    cents,
  ]);
  return {
    input: write(workbook, { type: 'buffer', bookType: 'xlsx', bookSST: true, compression: true }),
    expected: [header, ...lines].join('\n'),
  };
}

export const JOBS = {
  workbook: {
    about: 'read an xlsx sheet with real dates, of at most 200,000 rows, and write it as CSV',
    script: '<data> | FromExcel | ToCSV',
    make,
    // Its quickest way: dense rows, and no formulas or rich text.
    sheetjs(bytes) {
      const { read, utils } = sheetJs();
      const { Sheets } = read(bytes, { dense: true, cellFormula: false, cellHTML: false });
      return utils.sheet_to_csv(Sheets.Orders);
    },
  },
};
