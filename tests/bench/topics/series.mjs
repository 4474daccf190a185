// Joins and windows. The rows are in no order, and every tool must give them back in the order that they came.
const START = Date.UTC(2024, 0, 1) / 1000;
const iso = (seconds) => new Date((START + seconds) * 1000).toISOString().slice(0, 19);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A file with a line for each row. Ten million lines would not fit in memory as strings. */
function csv(header, rows, line) {
  const BATCH = 10_000;
  const part = (index) =>
    `${rows
      .slice(index * BATCH, (index + 1) * BATCH)
      .map(line)
      .join('\n')}\n`;
  return Buffer.concat([
    Buffer.from(`${header}\n`),
    ...times(Math.ceil(rows.length / BATCH), (index) => Buffer.from(part(index))),
  ]);
}

/** Events of `keys` keys, about `apart` seconds apart within each. */
const events = (random, count, keys, apart) =>
  times(count, (id) => ({
    id,
    key: `k${random(keys)}`,
    at: random(Math.ceil((count / keys) * apart)),
    n: random(500),
    added: undefined,
  }));

/** Each key's events, in order of time. */
function seriesOf(rows) {
  const series = new Map();
  for (const row of rows) {
    if (!series.has(row.key)) series.set(row.key, []);
    series.get(row.key).push(row);
  }
  for (const own of series.values()) own.sort((a, b) => a.at - b.at);
  return series;
}

const HEADER = 'id,key,at,n';
const line = ({ id, key, at, n }) => `${id},${key},${iso(at)},${n}`;

/** The events, and the same with the column `added`. */
const withAdded = (rows) => ({
  input: csv(HEADER, rows, line),
  expected: csv(`${HEADER},added`, rows, (row) => `${line(row)},${row.added ?? ''}`),
});

const READ = "<data> | FromCSV | ParseDates 'at'";
const EVENTS = `read_csv($input, header = true, columns = {id: 'BIGINT', key: 'VARCHAR', "at": 'TIMESTAMP', n: 'BIGINT'})`;
const job = (name, about, fields) => ({
  about,
  polars: `series.${name}`,
  copy: "TIMESTAMPFORMAT '%Y-%m-%dT%H:%M:%S'",
  scales: name !== 'keys',
  ...fields,
});

export const JOBS = {
  join: job('join', 'Join to a table of a tenth as many rows, by a text key', {
    make(random, count) {
      const keys = Math.ceil(count / 10);
      const names = times(keys, () => `name ${random(1e6)}`);
      const rows = events(random, count, keys, 1e6);
      for (const row of rows) row.added = names[row.key.slice(1)];
      return { ...withAdded(rows), other: csv('key,added', [...names.keys()], (key) => `k${key},${names[key]}`) };
    },
    script: "<data> | FromCSV | Join (FileRead $other | FromCSV) On: 'key' | ToCSV",
    sql: `SELECT * FROM ${EVENTS} LEFT JOIN read_csv($other, header = true, all_varchar = true) AS other USING (key) ORDER BY id`,
  }),
  asof: job('as_of', 'JoinAsOf to as many prices, by 100 keys', {
    make(random, count) {
      const rows = events(random, count, 100, 600);
      // No two prices share a time, as tools differ on which to take.
      const prices = times(count, (index) => ({ key: `k${random(100)}`, at: index * 6, n: random(500) }));
      const pricesOf = seriesOf(prices);
      for (const [key, own] of seriesOf(rows)) {
        const theirs = pricesOf.get(key) ?? [];
        let next = 0;
        for (const row of own) {
          while (theirs[next]?.at <= row.at) next++;
          row.added = theirs[next - 1]?.n;
        }
      }
      return { ...withAdded(rows), other: csv('key,at,added', prices, ({ key, at, n }) => `${key},${iso(at)},${n}`) };
    },
    script: `${READ} | JoinAsOf (FileRead $other | FromCSV | ParseDates 'at') On: 'at' By: 'key' | ToCSV`,
    sql: `SELECT * FROM ${EVENTS} ASOF LEFT JOIN
      read_csv($other, header = true, columns = {key: 'VARCHAR', "at": 'TIMESTAMP', added: 'BIGINT'}) AS other USING (key, "at") ORDER BY id`,
  }),
  rolling: job('rolling', 'AddRolling: a 7-day sum, by 100 keys', {
    make(random, count) {
      const rows = events(random, count, 100, 3600);
      for (const own of seriesOf(rows).values()) {
        let [start, end, sum] = [0, 0, 0];
        for (const row of own) {
          while (own[end]?.at <= row.at) sum += own[end++].n;
          while (own[start].at <= row.at - 7 * 86_400) sum -= own[start++].n;
          row.added = sum;
        }
      }
      return withAdded(rows);
    },
    script: `${READ} | AddRolling 'n' 'Sum' Over: '7d' On: 'at' By: 'key' As: 'added' | ToCSV`,
    sql: `SELECT *, sum(n) OVER (PARTITION BY key ORDER BY "at" RANGE INTERVAL 604799 SECONDS PRECEDING) AS added
      FROM ${EVENTS} ORDER BY id`,
  }),
  sessions: job('sessions', 'AddSessions with a gap of 30 minutes, by a key for every 100 rows', {
    make(random, count) {
      const rows = events(random, count, Math.ceil(count / 100), 1200);
      for (const own of seriesOf(rows).values()) {
        for (const [index, row] of own.entries()) {
          const before = own[index - 1];
          row.added = before ? before.added + Number(row.at - before.at > 1800) : 1;
        }
      }
      return withAdded(rows);
    },
    script: `${READ} | AddSessions 'at' '30m' By: 'key' As: 'added' | ToCSV`,
    sql: `SELECT id, key, "at", n, 1 + count(*) FILTER (gap > INTERVAL 30 MINUTES) OVER (PARTITION BY key ORDER BY "at") AS added
      FROM (SELECT *, "at" - lag("at") OVER (PARTITION BY key ORDER BY "at") AS gap FROM ${EVENTS}) ORDER BY id`,
  }),
  keys: job('keys', 'Summarize by a text key for every 10 rows', {
    make(random, count) {
      const rows = events(random, count, Math.ceil(count / 10), 1e6);
      const total = ([key, own]) => `${key},${own.length},${own.reduce((sum, row) => sum + row.n, 0)}`;
      return { input: csv(HEADER, rows, line), expected: csv('key,rows,n', [...seriesOf(rows)], total) };
    },
    script: "<data> | FromCSV | Summarize By: 'key' Count: 'rows' Sum: 'n' | ToCSV",
    sql: `SELECT key, count(*) AS rows, sum(n) AS n FROM ${EVENTS} GROUP BY key ORDER BY min(id)`,
  }),
};
