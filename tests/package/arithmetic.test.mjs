// Date arithmetic against Temporal's polyfill, on seeded random cases.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { Temporal } from '@js-temporal/polyfill';
import { init, transform } from 'datewright';
import { seeded } from '../bench/rows.mjs';

before(init);

const CASES = 400;
// Their rules are settled, so that Node's zone database and ours agree. Between them they change clocks at
// midnight, by half an hour and by a whole day.
const ZONES = [
  'America/New_York',
  'Europe/London',
  'Australia/Lord_Howe',
  'America/Sao_Paulo',
  'Pacific/Apia',
  'Asia/Kathmandu',
];
const DATE_UNITS = ['Year', 'Quarter', 'Month', 'Week', 'Day'];
const UNITS = [...DATE_UNITS, 'Hour', 'Minute', 'Second', 'Millisecond'];

const random = seeded(7);
const between = (low, high) => low + random(high - low + 1);
const pick = (items) => items[random(items.length)];
const inRange = (value) => value.year >= 1 && value.year <= 9999;

function anyDate() {
  const year = pick([between(1, 9999), between(1890, 2110), pick([1, 2, 9998, 9999])]);
  return Temporal.PlainDate.from({ year, month: between(1, 12), day: pick([1, between(1, 28), between(28, 31)]) });
}

const anyLocal = () =>
  anyDate().toPlainDateTime({ hour: random(24), minute: random(60), second: random(60), millisecond: random(1000) });

/** An instant near a clock change, or a whole number of days or months from near one. */
function anyZoned(zone = pick(ZONES)) {
  const start = Temporal.ZonedDateTime.from({
    year: between(1980, 2040),
    month: between(1, 12),
    day: 1,
    timeZone: zone,
  });
  const near = (start.getTimeZoneTransition('next') ?? start).add({ minutes: between(-8, 8) * 15 });
  return near.add(pick([{ days: 0 }, { days: between(-7, 7) }, { months: between(-2, 2) }]));
}

const isZoned = (value) => value instanceof Temporal.ZonedDateTime;

function add(value, amount, unit) {
  return value.add(unit === 'Quarter' ? { months: 3 * amount } : { [`${unit.toLowerCase()}s`]: amount });
}

/** Runs `expression` on rows that `make` gives, each with the value that it must come to as `expected`. */
function agrees(expression, make) {
  const rows = Array.from({ length: CASES }, make).filter(Boolean);
  const data = JSON.stringify(rows, (_, value) => value?.replace?.('+00:00', 'Z').replace(/\[.*/, '') ?? value);
  const script = `<data> | FromJsonArray | AddColumn 'actual' (${expression}) | ToJsonArray`;
  const { ok, output, diagnostics } = transform(script, { data });
  assert.ok(ok, diagnostics[0]?.message);
  const results = JSON.parse(output);
  assert.ok(results.length > CASES / 2);
  assert.deepEqual(results.filter((row) => row.actual !== row.expected).slice(0, 5), []);
}

/** Years such as 1387 and 2535 could be of other calendars, so the text must say which. */
const IS_GREGORIAN = "Calendar: 'Gregorian' Years: [1, 9999]";
const gregorian = (column) => `(StringToDate <>.${column} ${IS_GREGORIAN})`;

const KINDS = {
  dates: { any: anyDate, units: DATE_UNITS, read: gregorian },
  'local times': { any: anyLocal, units: UNITS, read: gregorian },
  instants: { any: anyZoned, units: UNITS, read: (column) => `(DateToZone <>.${column} <>.zone)` },
};

function truncate(value, unit) {
  const date = Temporal.PlainDate.from(value);
  const first = {
    Year: date.with({ month: 1, day: 1 }),
    Quarter: date.with({ month: date.month - ((date.month - 1) % 3), day: 1 }),
    Month: date.with({ day: 1 }),
    Week: date.subtract({ days: date.dayOfWeek - 1 }),
    Day: date,
  }[unit];
  if (!first) return value.round({ smallestUnit: unit.toLowerCase(), roundingMode: 'floor' });
  if (isZoned(value)) return first.toZonedDateTime(value.timeZoneId);
  return value instanceof Temporal.PlainDate ? first : first.toPlainDateTime();
}

/** DateDiff is defined by DateAdd, so Temporal's own difference is only where the search starts. */
function mostThatFits(start, end, unit) {
  const { compare } = start.constructor;
  const sign = compare(end, start);
  const total = unit === 'Quarter' ? 'months' : `${unit.toLowerCase()}s`;
  let amount = Math.trunc(start.until(end, { largestUnit: total })[total] / (unit === 'Quarter' ? 3 : 1));
  while (sign && compare(add(start, amount + sign, unit), end) !== sign) amount += sign;
  return amount;
}

for (const [kind, { any, units, read }] of Object.entries(KINDS)) {
  test(`DateAdd on ${kind}`, () =>
    agrees(`DateAdd ${read('start')} <>.amount <>.unit`, () => {
      const [start, amount, unit] = [any(), pick([between(-7, 7), between(-400, 400)]), pick(units)];
      const expected = add(start, amount, unit);
      // Before 1980, some of these zones were a number of seconds from UTC.
      const fits = inRange(expected) && (!isZoned(start) || expected.year >= 1980);
      return fits && { start, zone: start.timeZoneId, amount, unit, expected };
    }));

  test(`DateDiff on ${kind}`, () =>
    agrees(`DateDiff ${read('start')} ${read('end')} <>.unit`, () => {
      const [start, unit] = [any(), pick(units)];
      const almost = add(add(start, between(-3, 3), unit), between(-1, 1), pick(units.slice(4)));
      const end = pick([any(start.timeZoneId), almost]);
      return inRange(end) && { start, end, zone: start.timeZoneId, unit, expected: mostThatFits(start, end, unit) };
    }));

  test(`DateTruncate on ${kind}`, () =>
    agrees(`DateTruncate ${read('start')} <>.unit`, () => {
      const [start, unit] = [any(), pick(units)];
      return { start, zone: start.timeZoneId, unit, expected: truncate(start, unit) };
    }));

  test(`DatePart on ${kind}`, () =>
    agrees(`DatePart ${read('start')} <>.part`, () => {
      const start = any();
      const daysBeforeFirst = Temporal.PlainDate.from(start).with({ month: 1, day: 1 }).dayOfWeek % 7;
      const parts = {
        Year: start.year,
        Quarter: Math.ceil(start.month / 3),
        Month: start.month,
        Day: start.day,
        Hour: start.hour,
        Minute: start.minute,
        Second: start.second,
        Millisecond: start.millisecond,
        DayOfYear: start.dayOfYear,
        Weekday: start.dayOfWeek,
        IsoWeek: start.weekOfYear,
        IsoYear: start.yearOfWeek,
        WeekNumber: Math.ceil((start.dayOfYear + daysBeforeFirst) / 7),
      };
      const [part, expected] = pick(Object.entries(parts).filter(([, value]) => value !== undefined));
      return { start, zone: start.timeZoneId, part, expected };
    }));
}

test('DateToZone moves an instant', () =>
  agrees('DateToZone <>.start <>.zone', () => {
    const expected = anyZoned();
    return { start: expected.withTimeZone(pick(ZONES)), zone: expected.timeZoneId, expected };
  }));

test('DateToZone places a local time, also one that was skipped or repeated', () =>
  agrees("DateToZone <>.start 'UTC' SourceZone: <>.zone Disambiguation: <>.disambiguation", () => {
    const near = anyZoned();
    const start = near.toPlainDateTime().add({ minutes: between(-4, 4) * 15 });
    const disambiguation = pick(['earlier', 'later']);
    const expected = start.toZonedDateTime(near.timeZoneId, { disambiguation }).toInstant();
    return { start, zone: near.timeZoneId, disambiguation, expected };
  }));

test('EndOfMonth', () =>
  agrees(`EndOfMonth ${gregorian('start')} <>.months`, () => {
    const [start, months] = [anyDate(), between(-30, 30)];
    const expected = start.add({ months }).with({ day: 31 });
    return inRange(expected) && { start, months, expected };
  }));

const HOLIDAYS = `(<>.holidays | ArrayMap (<day> => StringToDate <day> ${IS_GREGORIAN}))`;

function workingCalendar() {
  const start = anyDate();
  const holidays = Array.from({ length: 6 }, () => start.add({ days: between(-20, 20) })).filter(inRange);
  const works = (day) => day.dayOfWeek < 6 && !holidays.some((holiday) => holiday.equals(day));
  return { start, holidays, works };
}

test('AddWorkdays', () =>
  agrees(`AddWorkdays ${gregorian('start')} <>.days Holidays: ${HOLIDAYS}`, () => {
    const { start, holidays, works } = workingCalendar();
    const days = pick([-1, 1]) * between(1, 15);
    let expected = start;
    for (let left = Math.abs(days); left > 0; left -= works(expected))
      expected = expected.add({ days: Math.sign(days) });
    return inRange(expected) && { start, days, holidays, expected };
  }));

test('CountWorkdays', () =>
  agrees(`CountWorkdays ${gregorian('start')} ${gregorian('end')} Holidays: ${HOLIDAYS}`, () => {
    const { start, holidays, works } = workingCalendar();
    const days = Array.from({ length: between(1, 25) }, (_, days) => start.add({ days }));
    return inRange(days.at(-1)) && { start, end: days.at(-1), holidays, expected: days.filter(works).length };
  }));

test('DateToUnix', () =>
  agrees(`DateToUnix ${gregorian('start')} 'Millisecond'`, () => {
    const start = anyLocal().toZonedDateTime(pick(['UTC', '+05:45', '-08:00']));
    return { start, expected: start.epochMilliseconds };
  }));

test('UnixToDate', () =>
  agrees('UnixToDate <>.seconds', () => {
    const expected = anyLocal().with({ millisecond: 0 }).toZonedDateTime('UTC');
    return { seconds: expected.epochMilliseconds / 1000, expected };
  }));
