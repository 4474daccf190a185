// The forms for whole columns: parseColumn, and format on an array.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { format, init, parse, parseColumn, STATUSES } from 'datewright';

before(() => init());

const iso = ({ time }) => Array.from(time, (ms) => (Number.isNaN(ms) ? null : new Date(ms).toISOString()));
const named = ({ status }) => Array.from(status, (place) => STATUSES[place]);

test('parseColumn gives what parse does, as numbers', () => {
  const texts = ['25 Mar 2021', 'N/A', null, '01/02/2021', '30 Feb 2021', '17. März 1921 um 14:30', '0001-01-01'];
  const [column, { cells, report }] = [parseColumn(texts), parse(texts)];
  assert.deepEqual(named(column), ['ok', 'empty', 'empty', 'ambiguous', 'invalid', 'ok', 'ok']);
  assert.deepEqual(iso(column).filter(Boolean), [
    '2021-03-25T00:00:00.000Z',
    '1921-03-17T14:30:00.000Z',
    '0001-01-01T00:00:00.000Z',
  ]);
  assert.deepEqual([column.kind, column.report], ['local', report]);
  assert.deepEqual(
    texts.map((_, row) => column.cell(row)),
    cells,
  );
  assert.equal(parseColumn(['2021-03-25']).kind, 'date');
  assert.deepEqual(iso(parseColumn([])), []);
});

test('no value without an offset is set among instants, unless sourceZone places it', () => {
  const texts = ['2021-03-25T10:00:00.0005+02:00', '2021-03-25 10:00', '2021-03-25'];
  const mixed = parseColumn(texts);
  assert.deepEqual([mixed.kind, named(mixed)], ['instant', ['ok', 'invalid', 'invalid']]);
  assert.equal(mixed.time[0], Date.UTC(2021, 2, 25, 8) + 0.5);
  assert.deepEqual(iso(mixed).slice(1), [null, null]);
  assert.match(mixed.cell(2).reason, /no offset.*sourceZone/);
  assert.deepEqual([mixed.report.counts.ok, mixed.report.counts.invalid], [1, 2]);
  const placed = parseColumn(texts, { sourceZone: 'Asia/Tokyo' });
  assert.deepEqual(iso(placed).slice(1), ['2021-03-25T01:00:00.000Z', '2021-03-24T15:00:00.000Z']);
  assert.deepEqual(iso(parseColumn(['2021-03-25'], { sourceZone: 'Asia/Tokyo' })), ['2021-03-25T00:00:00.000Z']);
});

test('cell tells of the column as it was read, whatever the caller changes later', () => {
  const [texts, options] = [['03/04/2021'], { formats: ['dd/MM/yyyy'] }];
  const { cell } = parseColumn(texts, options);
  [texts[0], options.formats[0]] = ['junk', 'MM/dd/yyyy'];
  assert.equal(cell(0).value, '2021-04-03');
  for (const row of [-1, 1, 0.5, '0']) assert.throws(() => cell(row), RangeError);
  assert.throws(() => parseColumn('03/04/2021'), TypeError);
  assert.throws(() => parseColumn([], { order: 'sideways' }), /order/);
});

test('format gives for an array what it gives for each value', () => {
  const values = Array.from({ length: 5000 }, (_, index) => new Date(index * 7e8).toISOString());
  for (const [pattern, options] of [['dd/MM/yyyy HH:mm'], ["d MMMM '😀' yy", { locale: 'fr', zone: 'Asia/Tokyo' }]]) {
    assert.deepEqual(
      format(values, pattern, options),
      values.map((value) => format(value, pattern, options)),
    );
  }
  assert.deepEqual(format(['2021-03-25', null, undefined, ''], 'd.M.'), ['25.3.', '', '', '']);
  assert.deepEqual(format([], 'yyyy'), []);
});

test('format takes or refuses a value in an array as it does alone, whatever stands beside it', () => {
  const attempt = (write) => {
    try {
      return write();
    } catch {
      return undefined;
    }
  };
  const usual = Array(600).fill('2021-03-04');
  const starts = [
    '0001-01-01',
    '1400-02-03',
    '2567-02-29',
    '9999-12-31',
    '2021-3-4',
    '20210304',
    '2021-W09-4',
    '21-03-04',
  ];
  for (const start of starts) {
    for (const value of ['', 'T24:00', 'T08:15-05:00', ' 08:15+13:37', 'T08:1', ' x'].map((end) => start + end)) {
      const [alone, among] = [() => format(value, 'O'), () => format([...usual, value], 'O').at(-1)];
      assert.equal(attempt(among), attempt(alone), value);
    }
  }
});

test('format names the place of a value that it cannot write', () => {
  assert.throws(() => format(['2021-03-25', '03/04/2021'], 'yyyy'), /values\[1\].*not an ISO 8601 date/);
  assert.throws(() => format(['2021-03-25\n2021-03-26'], 'yyyy'), /values\[0\]/);
  for (const wrong of [20210325, new Date(0), ['2021-03-25']]) assert.throws(() => format([wrong], 'yyyy'), TypeError);
});
