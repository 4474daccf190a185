// Each job: its rows, Datewright's script (or `call`, for a job on an array) and DuckDB's query.
// The Polars versions are in native.py. Peers are handed the formats, even where Datewright must find them.
// Each file in topics/ adds more jobs: see the README there.
import { readdirSync } from 'node:fs';
import * as rows from './rows.mjs';

const CLEAN = "ToCSV DateTimeFormat: 'yyyy-MM-dd HH:mm:ss'";
const READ_SLASHED = "ParseDates 'when' Formats: 'dd/MM/yyyy HH:mm:ss'";
const TRANSFORM =
  "Transform Schema: ('type': 'object' 'properties': ('when': ('type': 'string', 'format': 'date-time')))";
const SLASHED = "'%d/%m/%Y %H:%M:%S'";
const ISO = "'%Y-%m-%dT%H:%M:%S'";
const CSV = 'read_csv($input, all_varchar = true, header = true)';
const LINES = "read_csv($input, columns = {'line': 'VARCHAR'}, header = false, auto_detect = false)";

const clean = (timestamp) => `strftime(${timestamp}, '%Y-%m-%d %H:%M:%S')`;
const inUtc = (instant) => `make_timestamp(epoch_us(${instant}))`;

/** A job that rewrites the `when` column of a CSV. */
const rewrite = (about, row, steps, timestamp) => ({
  about,
  goal: 'dates',
  row,
  headers: ['id,when,note', 'id,when,note'],
  script: `<data> | FromCSV | ${steps} | ${CLEAN}`,
  sql: `SELECT * REPLACE (${clean(timestamp)} AS "when") FROM ${CSV}`,
});

export const JOBS = {
  single: rewrite(
    'one known format',
    rows.single,
    `${TRANSFORM} DateInputFormats: 'dd/MM/yyyy HH:mm:ss'`,
    `strptime("when", ${SLASHED})`,
  ),
  split: {
    about: 'date, time and offset columns in two formats, to UTC',
    goal: 'dates',
    row: rows.split,
    headers: ['"Date","Time","TimeZone","Location"', 'Location\tFullDate'],
    script: `- <schema> = ('type': 'object' 'additionalProperties': false 'required': ['FullDate', 'Location']
        'properties': ('Location': ('type': 'string') 'FullDate': ('type': 'string', 'format': 'date-time')))
      - <data> | FromCSV
      | ArrayMap (In <> Set: 'FullDate' To: $"{<>['Time']} {<>['Date']} {<>['TimeZone']}")
      | Transform Schema: <schema> DateInputFormats: ['HH:mm:ss MMMM, dd yyyy zzz', 'HH:mm:ss dd/MM/yyyy zzz']
      | ${CLEAN} Delimiter: "\\t"`,
    sql: `SELECT Location, ${clean(
      inUtc(`strptime("Time" || ' ' || "Date" || ' ' || TimeZone,
      ['%H:%M:%S %B, %d %Y %z', '%H:%M:%S %d/%m/%Y %z'])`),
    )} AS FullDate FROM ${CSV}`,
    copy: "DELIMITER '\t'",
  },
  auto: rewrite(
    'six formats that Datewright is not told',
    rows.auto,
    TRANSFORM,
    `strptime("when", [${SLASHED}, ${ISO}, '%b %d %Y %H:%M:%S', '%d %B %Y %H:%M:%S', '%d-%b-%Y %H:%M:%S', '%Y%m%d%H%M%S'])`,
  ),
  twelve: rewrite(
    'unpadded 12-hour dates',
    rows.twelveHour,
    "ParseDates 'when' Formats: 'M/d/yyyy h:mm:ss tt'",
    `strptime("when", '%-m/%-d/%Y %-I:%M:%S %p')`,
  ),
  french: rewrite(
    'French month names',
    rows.french,
    "ParseDates 'when' Formats: 'd MMMM yyyy HH:mm:ss' Locale: 'fr'",
    `strptime(split_part("when", ' ', 1) || ' ' || list_position(['${rows.FRENCH.join("', '")}'], split_part("when", ' ', 2))
      || right("when", 14), '%-d %-m %Y %H:%M:%S')`,
  ),
  mail: rewrite(
    'dates from mail headers, to UTC',
    rows.mail,
    "ParseDates 'when' | FormatDates 'yyyy-MM-dd HH:mm:ss' Zone: 'UTC'",
    inUtc(`strptime("when", '%a, %-d %b %Y %H:%M:%S %z')`),
  ),
  millis: {
    ...rewrite(
      'ISO with milliseconds and an offset, to UTC',
      rows.millis,
      "ParseDates 'when' | FormatDates 'yyyy-MM-dd HH:mm:ss.fff' Zone: 'UTC'",
    ),
    sql: `SELECT * REPLACE (strftime(${inUtc('"when"::TIMESTAMPTZ')}, '%Y-%m-%d %H:%M:%S.%g') AS "when") FROM ${CSV}`,
  },
  european: {
    ...rewrite(
      'semicolons, CRLF and two-digit years',
      rows.european,
      "ParseDates 'when' Formats: 'dd.MM.yy HH:mm'",
      `strptime("when", '%d.%m.%y %H:%M')`,
    ),
    headers: ['id;when;note\r', 'id,when,note'],
  },
  spelled: {
    ...rewrite(
      'writing weekday and month names, in quotes',
      rows.spelled,
      `ParseDates 'when' | FormatDates "dddd, MMMM d, yyyy 'at' h:mm:ss tt"`,
    ),
    sql: `SELECT * REPLACE (strftime("when"::TIMESTAMP, '%A, %B %-d, %Y at %-I:%M:%S %p') AS "when") FROM ${CSV}`,
  },
  bad: rewrite(
    'half the cells are bad, and are blanked',
    rows.halfBad,
    `${READ_SLASHED} ErrorBehavior: 'Blank'`,
    `try_strptime("when", ${SLASHED})`,
  ),
  wide: {
    ...rewrite('50 columns with quoted text', rows.wide, READ_SLASHED, `strptime("when", ${SLASHED})`),
    headers: Array(2).fill(`id,when,${rows.WIDE_COLUMNS}`),
  },
  jsonl: {
    about: 'JSON Lines in and out',
    goal: 'dates',
    row: rows.jsonLine,
    script: `<data> | FromJsonLines | ${READ_SLASHED} | ToJsonLines`,
    sql: `SELECT * REPLACE (strftime(strptime("when", ${SLASHED}), ${ISO}) AS "when")
      FROM read_ndjson($input, columns = {id: 'BIGINT', "when": 'VARCHAR', note: 'VARCHAR'})`,
    copy: 'FORMAT json',
    extension: 'json',
  },
  zone: {
    ...rewrite(
      'UTC to New York time',
      rows.zone,
      "ParseDates 'when' | FormatDates 'yyyy-MM-dd HH:mm:ss' Zone: 'America/New_York'",
      `"when"::TIMESTAMPTZ AT TIME ZONE 'America/New_York'`,
    ),
    extension: 'icu',
  },
  diff: {
    about: 'DateDiff with a filter',
    row: rows.late,
    headers: ['id,opened,closed', 'id,opened,closed,days'],
    script: `<data> | FromCSV | ParseDates ['opened', 'closed']
      | AddColumn 'days' (DateDiff <>.opened <>.closed 'Day') | Filter (<>.days > 30) | ToCSV`,
    sql: `SELECT *, closed::DATE - opened::DATE AS days FROM ${CSV} WHERE days > 30`,
  },
  sort: {
    ...rewrite('sort by date', rows.shuffled, `${READ_SLASHED} | Sort (<>.when)`),
    goal: 'other',
    finish: rows.byTime,
    sql: `SELECT id, ${clean('t')} AS "when", note FROM (SELECT *, strptime("when", ${SLASHED}) AS t FROM ${CSV}) ORDER BY t`,
  },
  month: {
    about: 'count and sum by month',
    row: rows.sale,
    finish: rows.monthlyTotals,
    headers: ['id,when,amount', 'month,rows,amount'],
    script: `<data> | FromCSV | ${READ_SLASHED} | AddColumn 'month' (DateTruncate (DateOnly <>.when) 'Month')
      | Summarize By: 'month' Count: 'rows' Sum: 'amount' | Sort (<>.month) | ToCSV`,
    sql: `SELECT date_trunc('month', strptime("when", ${SLASHED}))::DATE AS month, count(*) AS rows, sum(amount::INT) AS amount
      FROM ${CSV} GROUP BY 1 ORDER BY 1`,
  },
  parse: {
    about: '`parse` on an array of strings',
    goal: 'none',
    row: rows.bareText,
    call: ({ parse }, texts) => parse(texts, { formats: ['dd/MM/yyyy HH:mm:ss'] }).cells.map((cell) => cell.value),
    sql: `SELECT strftime(strptime(line, ${SLASHED}), ${ISO}) FROM ${LINES}`,
    copy: 'HEADER false',
  },
  format: {
    about: '`format` in a loop (DuckDB gets the whole array at once)',
    goal: 'none',
    row: rows.bareValue,
    call: ({ format }, values) => values.map((value) => format(value, 'dd/MM/yyyy HH:mm:ss')),
    sql: `SELECT strftime(line::TIMESTAMP, ${SLASHED}) FROM ${LINES}`,
    copy: 'HEADER false',
  },
};

JOBS.parseColumn = {
  ...JOBS.parse,
  about: '`parseColumn` on the same array',
  goal: 'column',
  call: ({ parseColumn }, texts) => parseColumn(texts, { formats: ['dd/MM/yyyy HH:mm:ss'] }).time,
  sql: `SELECT epoch_ms(strptime(line, ${SLASHED}))::DOUBLE FROM ${LINES}`,
  copy: undefined,
  shown: (time) => new Date(time).toISOString().slice(0, 19),
};
JOBS.formatColumn = {
  ...JOBS.format,
  about: '`format` on the whole array',
  goal: 'column',
  call: ({ format }, values) => format(values, 'dd/MM/yyyy HH:mm:ss'),
};

const topics = new URL('topics/', import.meta.url);
for (const file of readdirSync(topics).filter((name) => name.endsWith('.mjs'))) {
  const source = new URL(file, topics);
  for (const [name, job] of Object.entries((await import(source)).JOBS)) JOBS[name] = { ...job, source };
}

// SQL and SCL quote text in the same way.
const quoted = (path) => `'${path.replaceAll("'", "''")}'`;

/** A script or query with the quoted paths of its files in place of `$input` and `$other`. */
export const withPaths = (text, paths) => text.replace(/\$(input|other)\b/g, (_, name) => quoted(paths[name]));

/** The statement with which DuckDB does a job, from its files to `output`. */
export const copyStatement = ({ sql, copy = 'FORMAT csv' }, paths, output) =>
  `COPY (${withPaths(sql, paths)}) TO ${quoted(output)} (USE_TMP_FILE false, ${copy})`;
