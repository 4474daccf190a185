// Work inside lambdas.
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
  ...others,
});

const peers = (name, expression) => ({
  sql: `SELECT *, ${expression} AS added FROM ${TEXTS}`,
  polars: `lambdas.${name}`,
});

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
  tidy: adding(
    'trimmed text in upper case',
    "(StringToCase (StringTrim <>.text) 'Upper')",
    (random) => {
      const [name] = fileName(random);
      return [`${name} `, name.toUpperCase()];
    },
    peers('tidy', 'upper(trim(text))'),
  ),
  replace: adding(
    'every match of a regular expression, replaced',
    "(StringReplace <>.text '\\d+' 'N')",
    (random) => [fileName(random)[0], 'backup_N_partN.zip'],
    peers('replace', "regexp_replace(text, '\\d+', 'N', 'g')"),
  ),
};
