// The boundary: what goes in, what comes out, and what is thrown.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { format, init, parse, transform, translate } from 'datewright';

const values = (...args) => parse(...args).cells.map((cell) => cell.value ?? cell.status);

test('init comes first, needs no argument and may be repeated', async () => {
  assert.throws(() => parse([]), /init/);
  await Promise.all([init(), init()]);
  await init();
  assert.deepEqual(parse([]).cells, []);
});

test('parse gives each state its own fields, and a report', () => {
  const { cells, report } = parse(['25 Mar 2021', 'N/A', '01/02/2021', '30 Feb 2021']);
  assert.deepEqual(cells[0], { status: 'ok', value: '2021-03-25', format: cells[0].format });
  assert.deepEqual(values(['25 Mar 2021'], { formats: [cells[0].format] }), ['2021-03-25']);
  assert.deepEqual(cells[1], { status: 'empty' });
  assert.deepEqual(cells[2].readings.toSorted(), ['2021-01-02', '2021-02-01']);
  assert.match(cells[2].reason, /order/);
  assert.deepEqual(cells[3], { status: 'invalid', reason: 'February 2021 has 28 days' });
  assert.deepEqual(report.counts, { ok: 1, empty: 1, ambiguous: 1, invalid: 1 });
});

test('no text shifts the cells after it', () => {
  const texts = ['a\nb', '😀', '\ud83d', '\ude00', '\0', null, undefined, '1 février 2021', 20210325];
  assert.deepEqual(values(texts), [...Array(5).fill('invalid'), 'empty', 'empty', '2021-02-01', '2021-03-25']);
});

test('parse warns of a slip in a pattern', () => {
  assert.match(parse([], { formats: ['yyyy-mm-dd'] }).warnings[0], /MM/);
});

test('format keeps patterns apart by their options, however many there are', () => {
  for (let count = 0; count < 200; count++) {
    assert.equal(format('2021-03-25', `'${count}' MMMM`), `${count} March`);
    assert.equal(format('2021-03-25', `'${count}' MMMM`, { locale: 'de' }), `${count} März`);
  }
});

test('format gives the same for short and long texts, also after memory has grown', () => {
  for (let length = 1; length < 80; length++) {
    for (const literal of ['a', 'é', '😀'].map((character) => character.repeat(length))) {
      assert.equal(format('2021-03-25', `'${literal}'yyyy`), `${literal}2021`);
    }
  }
  assert.equal(format('2021-03-25', 'yyyy'), '2021');
  transform('1', { data: new Uint8Array(2 ** 25) });
  assert.equal(format('2022-03-25', 'yyyy'), '2022');
  assert.throws(() => format('\u0132021-03-25', 'yyyy'), /ISO 8601/);
});

test('format moves an instant only when asked', () => {
  assert.equal(format('2021-03-25T10:00:00+05:30', 'HH:mm zzz'), '10:00 +05:30');
  assert.equal(format('2021-03-25T10:00:00+05:30', 'HH:mm zzz', { zone: 'Europe/Paris' }), '05:30 +01:00');
  assert.equal(format('2021-03-25T10:00:00', 'HH:mm', { sourceZone: 'Asia/Tokyo', zone: 'UTC' }), '01:00');
});

test('translate changes the dialect', () => {
  assert.equal(translate('yyyy-MM-dd', 'dotnet', 'strftime'), '%Y-%m-%d');
});

test('a wrong argument throws an Error that names it', () => {
  for (const [call, message] of [
    [() => parse('2021-03-25'), /texts/],
    [() => parse([], { sourcezone: 'UTC' }), /sourcezone; did you mean sourceZone/],
    [() => parse([], { order: 'DYM' }), /order.*DYM/],
    [() => parse([], { sourceZone: 'Europe/Pari' }), /sourceZone.*Europe\/Paris/],
    [() => parse([], { formats: [1] }), /formats/],
    [() => parse([], { formats: ['%Ü'], dialect: 'strftime' }), /%Ü/],
    [() => parse([], { twoDigitYearMax: '2049' }), /twoDigitYearMax/],
    [() => parse([], { locale: 'tlh' }), /locale/],
    [() => format(new Date(), 'yyyy'), /value/],
    [() => format('25/03/2021', 'yyyy'), /ISO 8601/],
    [() => format('2021-03-25T10:00:00', 'zzz'), /sourceZone/],
    [() => format('2021-03-25', 'yyyy', { dialect: 'cobol' }), /dialect.*cobol/],
    [() => translate('%j', 'strftime', 'dotnet'), /%j/],
    [() => transform(undefined), /script/],
    [() => transform('1', 'data'), /options/],
    [() => transform('1', { now: 'today' }), /now/],
    [() => transform('1', { zone: 5 }), /zone/],
    [() => transform('1', { data: [1] }), /data/],
    [() => transform('1', { files: { a: 1 } }), /files/],
  ]) {
    assert.throws(call, (error) => error instanceof Error && message.test(error.message), `${call}`);
  }
});

test('a wrong script does not throw, and its diagnostic has a place', () => {
  const { ok, diagnostics } = transform("- Print 1\n- 'é😀' | FromCVS");
  assert.equal(ok, false);
  const message = 'no step named FromCVS; did you mean FromCSV?';
  assert.deepEqual(diagnostics, [{ severity: 'error', message, line: 2, column: 10 }]);
});

test('data may be text or bytes, from any realm', () => {
  const text = `${'a'.repeat(50)}é😀${'語'.repeat(50)}`;
  const bytes = new TextEncoder().encode(text);
  for (const data of [
    text,
    `\ufeff${text}`,
    bytes,
    Buffer.from(`..${text}`).subarray(2),
    runInNewContext('Uint8Array').from(bytes),
  ]) {
    assert.equal(transform('<data>', { data }).output, `${text}\n`);
  }
});

test('files go in and come out', () => {
  const { files } = transform("FileRead 'in.txt' | FileWrite '__proto__'", { files: { 'in.txt': 'é' } });
  assert.deepEqual(Object.entries(files), [['__proto__', new TextEncoder().encode('é')]]);
});

test('rejects and reports come when asked for', () => {
  const script = "<data> | FromCSV | ParseDates 'when' ErrorBehavior: 'Skip' | ToCSV";
  const { output, rejects, report } = transform(script, {
    data: 'id,when\n1,25/03/2021\n2,30/02/2021\n',
    rejects: true,
    report: true,
  });
  assert.equal(output, 'id,when\n1,2021-03-25\n');
  const fields = { id: '2', when: '30/02/2021' };
  assert.deepEqual(rejects, [
    { line: 3, column: 'when', text: fields.when, reason: 'February 2021 has 28 days', fields },
  ]);
  assert.deepEqual([report[0].name, report[0].formats], ['when', [{ pattern: 'dd/MM/yyyy', count: 1, row: 0 }]]);
});
