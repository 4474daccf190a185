// Jobs whose time could grow with the square of their input, or that find nothing to reuse from row to row.
const READ = '<data> | FromCSV';
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const anyMinute = (random) => new Date(Date.UTC(2000, 0, 1) + random(12e6) * 60_000);

/** A job on a column of numbers, whose expected output needs all of them. */
const onAll = (about, script, expected) => ({
  about,
  script,
  goal: 'growth',
  make(random, count) {
    const numbers = Array.from({ length: count }, () => random(count));
    return { input: `n\n${numbers.join('\n')}\n`, expected: `${expected(numbers)}\n` };
  },
});

const column = (cells) => `x\n${cells.join('\n')}`;
const NUMBERS = `- <t> = ${READ}\n- <all> = Map <t> <>.n\n`;
const TO_COLUMN = "| SelectColumns 'x' | ToCSV";
const eachInTurn = (step) => `- <i> = 0\n- While (<i> < (Length <all>)) (- <x> = ${step}\n  - Increment <i>)\n`;

/** A job on rows of an id and a `date`. `cells` gives the date as it goes in and as it comes out. */
const onDates = (about, options, cells) => ({
  about,
  script: `${READ} | ParseDates 'date' ${options} | ToCSV`,
  goal: 'growth',
  headers: ['id,date', 'id,date'],
  row: (random, id) => cells(anyMinute(random), random).map((cell) => `${id},${cell}`),
});

/** A job on one row, with a column for every twenty rows of the other jobs. */
const onColumns = (about, steps, expected) => ({
  about: `${about} on a column for every twenty rows`,
  script: `- <t> = FromCSV <data> Header: true\n- <names> = GetProperties <t>[0]\n- ${steps} | ToCSV`,
  goal: 'growth',
  make(random, count) {
    const names = Array.from({ length: 1 + Math.ceil(count / 20) }, (_, index) => `c${index}`);
    const lines = [names, names.map(() => random(1000))];
    const text = (change) => lines.map((line) => `${change(line).join(',')}\n`).join('');
    return { input: text((line) => line), expected: text(expected) };
  },
});

export const JOBS = {
  constant: onAll(
    'a lambda with a part that is the same for every row',
    `${NUMBERS}- <t> | AddColumn 'x' ((Max <all>) - <>.n) ${TO_COLUMN}`,
    (numbers) => {
      const largest = numbers.reduce((a, b) => Math.max(a, b));
      return column(numbers.map((number) => largest - number));
    },
  ),
  find: onAll(
    'ArrayFind for each row',
    `${NUMBERS}- <t> | AddColumn 'x' (ArrayFind <all> <>.n) ${TO_COLUMN}`,
    (numbers) => {
      const firsts = new Map(numbers.map((number, index) => [number, index]).reverse());
      return column(numbers.map((number) => firsts.get(number)));
    },
  ),
  append: onAll(
    'appending to an array in a loop',
    `${NUMBERS}- <x> = []\n${eachInTurn('<x> + [<all>[<i>]]')}- Sum <x>`,
    (numbers) => numbers.reduce((a, b) => a + b),
  ),
  entity: onAll(
    'building a large entity, and looking for keys that it may lack',
    `${NUMBERS}- <x> = ()\n${eachInTurn('In <x> Set: <all>[<i>] To: true')}` +
      '- <t> | Filter (DoesEntity <x> Have: $"{<>.n + 1}") | Length',
    (numbers) => {
      const seen = new Set(numbers);
      return numbers.filter((number) => seen.has(number + 1)).length;
    },
  ),
  enumerated: onAll(
    'Validate with an enum of 5,000 values',
    `- <t> = ${READ}\n- <known> = <t> | Take 5000 | Map <>.n\n` +
      "- <t> | Validate (properties: (n: (enum: <known>))) 'Skip' | Length",
    (numbers) => {
      const known = new Set(numbers.slice(0, 5000));
      return numbers.filter((number) => known.has(number)).length;
    },
  ),
  combine: onAll(
    'Map with EntityCombine',
    `${READ} | Map (EntityCombine [<>, (x: <>.n * 2)]) ${TO_COLUMN}`,
    (numbers) => column(numbers.map((number) => number * 2)),
  ),
  select: onColumns('SelectColumns', '<t> | SelectColumns (ArrayReverse <names>)', (line) => line.toReversed()),
  totals: onColumns('Summarize', '<t> | Summarize Sum: <names>', (line) => line),
  merged: onColumns('EntityCombine', '[(EntityCombine [<t>[0], <t>[0]])]', (line) => line),
  survey: { ...onColumns('`datewright clean`', '', (line) => line), script: undefined, command: 'clean' },
  groups: {
    about: 'Group, then ParseDates on each three rows',
    script: `${READ} | Group (<>.key) | Map (<>.Values | ParseDates 'date' | Length) | Sum`,
    goal: 'growth',
    make(random, count) {
      const line = (_, row) => `${Math.floor(row / 3)},${anyMinute(random).toISOString().slice(0, 10)}\n`;
      return { input: `key,date\n${Array.from({ length: count }, line).join('')}`, expected: `${count}` };
    },
  },
  cases: onDates('dates in random letter case and spacing', '', (date, random) => {
    const iso = date.toISOString().slice(0, 19);
    const words = [
      WEEKDAYS[date.getUTCDay()],
      iso.slice(8, 10),
      MONTHS[date.getUTCMonth()],
      iso.slice(0, 4),
      iso.slice(11, 16),
    ];
    const scramble = (it) => (it === ' ' ? it.repeat(1 + random(3)) : random(2) ? it.toUpperCase() : it.toLowerCase());
    return [words.join(' ').replace(/./g, scramble), iso];
  }),
  unknown: onDates('a new unknown zone name in each row', "ErrorBehavior: 'Blank'", (date, random) => {
    const zone = Array.from({ length: 6 }, () => 'QXZJKVWBY'[random(9)]).join('');
    return [`${date.toISOString().slice(0, 16).replace('T', ' ')} ${zone}`, ''];
  }),
  sparse: {
    about: 'JSON Lines with ten of 100 keys in each row',
    script: '<data> | FromJsonLines | ToJsonLines | StringLength',
    goal: 'growth',
    make(random, count) {
      const line = (_, row) => `{${Array.from({ length: 10 }, (_, tens) => `"k${tens}${random(10)}":${row}`)}}\n`;
      const input = Array.from({ length: count }, line).join('');
      return { input, expected: `${input.length}` };
    },
  },
};
