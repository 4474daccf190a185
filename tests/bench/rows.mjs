// Seeded rows for each job. A row is [its input line, the output line that it must give], worked out with
// JavaScript's own Date and Intl, so that no tool under test vouches for itself.
const ENGLISH = 'January February March April May June July August September October November December'.split(' ');
export const FRENCH = 'janvier février mars avril mai juin juillet août septembre octobre novembre décembre'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const OFFSETS = { UK: 0, Hawaii: -600, France: 60, India: 330, Nepal: 345, 'Sri Lanka': 330, Chile: -180, Japan: 540 };
const PLACES = Object.keys(OFFSETS);
const START = Date.UTC(1990, 0, 1) / 1000;
const SPAN = 1_100_000_000;
const DAY = 86_400;

/** A generator of whole numbers below its argument. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

const pick = (random, items) => items[random(items.length)];
const pad = (number) => String(number).padStart(2, '0');

function clock(seconds) {
  const iso = new Date(seconds * 1000).toISOString().slice(0, 19);
  const [yyyy, MM, dd, time] = [iso.slice(0, 4), iso.slice(5, 7), iso.slice(8, 10), iso.slice(11)];
  const month = ENGLISH[MM - 1];
  return {
    seconds,
    iso,
    yyyy,
    MM,
    dd,
    time,
    month,
    weekday: WEEKDAYS[new Date(seconds * 1000).getUTCDay()],
    clean: iso.replace('T', ' '),
    slashed: `${dd}/${MM}/${yyyy} ${time}`,
  };
}

const anyTime = (random) => clock(START + random(SPAN));

const SPELLINGS = [
  (t) => t.slashed,
  (t) => t.iso,
  (t) => `${t.month.slice(0, 3)} ${+t.dd} ${t.yyyy} ${t.time}`,
  (t) => `${+t.dd} ${t.month} ${t.yyyy} ${t.time}`,
  (t) => `${t.dd}-${t.month.slice(0, 3)}-${t.yyyy} ${t.time}`,
  (t) => t.iso.replace(/\D/g, ''),
];

/** Rows of id, when and note, where `spell` gives the date as it goes in and as it comes out. */
const noted = (spell) => (random, id) => {
  const [before, after] = spell(anyTime(random), random);
  const note = pick(random, PLACES);
  return [`${id},${before},${note}`, `${id},${after},${note}`];
};

export const single = noted((t) => [t.slashed, t.clean]);
export const auto = noted((t, random) => [pick(random, SPELLINGS)(t), t.clean]);
export const french = noted((t) => [`${+t.dd} ${FRENCH[t.MM - 1]} ${t.yyyy} ${t.time}`, t.clean]);

function onTheDial({ time }) {
  const hour = +time.slice(0, 2);
  return `${hour % 12 || 12}${time.slice(2)} ${hour < 12 ? 'AM' : 'PM'}`;
}

export const twelveHour = noted((t) => [`${+t.MM}/${+t.dd}/${t.yyyy} ${onTheDial(t)}`, t.clean]);
export const spelled = noted((t) => [t.clean, `"${t.weekday}, ${t.month} ${+t.dd}, ${t.yyyy} at ${onTheDial(t)}"`]);

/** The instant `utc` on the clocks of some place, with that place and its offset. */
function somewhere(utc, random) {
  const place = pick(random, PLACES);
  const minutes = OFFSETS[place];
  const offset = `${minutes < 0 ? '-' : '+'}${pad(Math.trunc(Math.abs(minutes) / 60))}:${pad(Math.abs(minutes) % 60)}`;
  return { ...clock(utc.seconds + minutes * 60), place, offset };
}

export const millis = noted((utc, random) => {
  const { iso, offset } = somewhere(utc, random);
  const fraction = String(random(1000)).padStart(3, '0');
  return [`${iso}.${fraction}${offset}`, `${utc.clean}.${fraction}`];
});

export const mail = noted((utc, random) => {
  const { weekday, dd, month, yyyy, time, offset } = somewhere(utc, random);
  return [
    `"${weekday.slice(0, 3)}, ${+dd} ${month.slice(0, 3)} ${yyyy} ${time} ${offset.replace(':', '')}"`,
    utc.clean,
  ];
});

export function european(random, id) {
  const t = anyTime(random);
  const note = pick(random, PLACES);
  return [
    `${id};${t.dd}.${t.MM}.${t.yyyy.slice(2)} ${t.time.slice(0, 5)};${note}\r`,
    `${id},${t.clean.slice(0, -2)}00,${note}`,
  ];
}

export const halfBad = noted((t, random) => {
  const bad = [`31/02/${t.yyyy} ${t.time}`, `${t.dd}/${t.MM}/${t.yyyy} 25:61:00`, 'pending', `see ticket ${t.yyyy}`];
  return random(2) ? [t.slashed, t.clean] : [pick(random, bad), ''];
});

const newYork = new Intl.DateTimeFormat('en', { timeZone: 'America/New_York', timeZoneName: 'shortOffset' });
const hourlyOffsets = new Map();

// Intl is slow, and New York changes its clocks on the hour.
function newYorkOffset(seconds) {
  const hour = Math.floor(seconds / 3600);
  if (!hourlyOffsets.has(hour)) hourlyOffsets.set(hour, newYork.format(hour * 3_600_000).split('GMT')[1] * 3600);
  return hourlyOffsets.get(hour);
}

export const zone = noted((t) => [`${t.iso}Z`, clock(t.seconds + newYorkOffset(t.seconds)).clean]);

export function split(random) {
  const utc = anyTime(random);
  const t = somewhere(utc, random);
  const date = random(2) ? `${t.month}, ${t.dd} ${t.yyyy}` : `${t.dd}/${t.MM}/${t.yyyy}`;
  return [`"${date}","${t.time}","${t.offset}","${t.place}"`, `${t.place}\t${utc.clean}`];
}

/** A row that the filter drops has no output line. */
export function late(random, id) {
  const opened = anyTime(random);
  const days = random(60);
  const line = `${id},${opened.iso.slice(0, 10)},${clock(opened.seconds + days * DAY).iso.slice(0, 10)}`;
  return [line, days > 30 ? `${line},${days}` : undefined];
}

/** No two times are equal, so that a sort which is not stable gives the same rows. */
export function shuffled(random, id) {
  const t = clock(START + ((id * 679_891_637) % SPAN));
  const note = pick(random, PLACES);
  return [`${id},${t.slashed},${note}`, `${id},${t.clean},${note}`];
}

export const byTime = (lines) =>
  lines
    .map((line) => [line.split(',')[1], line])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, line]) => line);

export function sale(random, id) {
  const t = anyTime(random);
  const amount = random(1000);
  return [`${id},${t.slashed},${amount}`, `${t.yyyy}-${t.MM}-01,${amount}`];
}

export function monthlyTotals(lines) {
  const months = new Map();
  for (const line of lines) {
    const [month, amount] = line.split(',');
    const [count, sum] = months.get(month) ?? [0, 0];
    months.set(month, [count + 1, sum + Number(amount)]);
  }
  return [...months].map(([month, totals]) => `${month},${totals}`).sort();
}

export const WIDE_COLUMNS = Array.from({ length: 48 }, (_, index) => `c${index + 1}`);
const QUOTED = ['"Lee, Jo"', '"a ""b"""', '"1,200"', '"x, y"'];

export function wide(random, id) {
  const t = anyTime(random);
  const rest = WIDE_COLUMNS.map((_, index) => (index % 8 ? random(100) : pick(random, QUOTED))).join();
  return [`${id},${t.slashed},${rest}`, `${id},${t.clean},${rest}`];
}

export function jsonLine(random, id) {
  const t = anyTime(random);
  const note = pick(random, PLACES);
  return [t.slashed, t.iso].map((when) => JSON.stringify({ id, when, note }));
}

export function bareText(random) {
  const t = anyTime(random);
  return [t.slashed, t.iso];
}

export const bareValue = (random) => bareText(random).reverse();
