// Work inside lambdas, and jobs whose time could grow with the square of their input.
const two = (number) => String(number).padStart(2, '0');
const READ = '<data> | FromCSV';
const TEXTS = 'read_csv($input, header = true, all_varchar = true)';

/** A job that adds the column `added` to rows of an id and a `text`. `cells` gives both for one row. */
const adding = (about, value, cells, others) => ({
  about,
  script: `${READ} | AddColumn 'added' ${value} | ToCSV`,
  headers: ['id,text', 'id,text,added'],
  row(random, index) {
    const [text, added] = cells(random, index);
    return [`${index},${text}`, `${index},${text},${added}`];
  },
  scales: true,
  ...others,
});

const peers = (name, expression) => ({
  sql: `SELECT *, ${expression} AS added FROM ${TEXTS}`,
  polars: `lambdas.${name}`,
});

/** A job on a column of numbers, whose expected output needs all of them. */
const onAll = (about, script, expected) => ({
  about,
  script,
  scales: true,
  make(random, count) {
    const numbers = Array.from({ length: count }, () => random(count));
    return { input: `n\n${numbers.join('\n')}\n`, expected: `${expected(numbers)}\n` };
  },
});

const column = (cells) => `x\n${cells.join('\n')}`;
const NUMBERS = `- <t> = ${READ}\n- <all> = Map <t> <>.n\n`;
const TO_COLUMN = "| SelectColumns 'x' | ToCSV";
const eachInTurn = (step) => `- <i> = 0\n- While (<i> < (Length <all>)) (- <x> = ${step}\n  - Increment <i>)\n`;

function fileName(random) {
  const day = `20${two(random(30))}${two(1 + random(12))}${two(1 + random(28))}`;
  return [`backup_${day}_part${random(100)}.zip`, day];
}

export const JOBS = {
  pieces: adding(
    'a piece of split text',
    "(StringSplit <>.text '_')[1]",
    fileName,
    peers('pieces', "split_part(text, '_', 2)"),
  ),
  extract: adding(
    'a group of a regular expression',
    "(StringExtract <>.text '_(\\d{8})')",
    fileName,
    peers('extract', "regexp_extract(text, '_(\\d{8})', 1)"),
  ),
  attempt: adding(
    'Try, with one bad cell in a hundred',
    '(Try (StringToInt <>.text) OnError: 0)',
    (random) => (random(100) === 0 ? ['soon', 0] : Array(2).fill(random(100_000))),
    peers('attempt', 'coalesce(TRY_CAST(text AS BIGINT), 0)'),
  ),
  choose: adding(
    'If, with three branches',
    "(If (<>.text < 100) 'low' (If (<>.text < 500) 'middle' 'high'))",
    (random) => {
      const number = random(1000);
      return [number, ['low', 'middle', 'high'][Number(number >= 100) + Number(number >= 500)]];
    },
    peers('choose', "CASE WHEN text::BIGINT < 100 THEN 'low' WHEN text::BIGINT < 500 THEN 'middle' ELSE 'high' END"),
  ),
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
  columns: {
    about: 'SelectColumns on a column for every twenty rows of the other jobs',
    script: `- <t> = FromCSV <data> Header: true\n- <t> | SelectColumns (ArrayReverse (GetProperties <t>[0])) | ToCSV`,
    make(random, count) {
      const names = Array.from({ length: Math.ceil(count / 20) }, (_, index) => `c${index}`);
      const lines = [names, names.map(() => random(1000))];
      const text = (order) => lines.map((line) => `${order(line).join(',')}\n`).join('');
      return { input: text((line) => line), expected: text((line) => line.toReversed()) };
    },
  },
};
