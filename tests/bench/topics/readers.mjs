// Files other than CSV.
const START = Date.UTC(2024, 0, 1);
const MESSAGES = [
  'INFO server started',
  'WARN disk is nearly full',
  'INFO user signed in',
  'ERROR no reply from cache',
];

export const JOBS = {
  log: {
    about: 'FromLog, which finds the timestamp in each line',
    row(random, index) {
      const iso = new Date(START + index * 7000).toISOString().slice(0, 19);
      const text = `${MESSAGES[random(4)]} after ${random(900)} ms`;
      return [`[${iso.replace('T', ' ')}] ${text}`, `${index ? '' : 'time,text\n'}${iso},${text}`];
    },
    script: "<data> | FromLog | ParseDates 'time' | ToCSV",
    sql: `SELECT strftime(line[2:20]::TIMESTAMP, '%Y-%m-%dT%H:%M:%S') AS time, line[23:] AS text
      FROM read_csv($input, columns = {line: 'VARCHAR'}, header = false, auto_detect = false)`,
    polars: 'readers.log',
  },
  array: {
    about: 'FromJson on one array of objects',
    make(random, count) {
      const rows = Array.from({ length: count }, (_, id) => ({
        id,
        day: new Date(START + random(3000) * 864e5).toISOString().slice(0, 10),
        note: MESSAGES[random(4)],
      }));
      const lines = rows.map((row) => Object.values(row).join());
      return { input: JSON.stringify(rows), expected: `id,day,note\n${lines.join('\n')}\n` };
    },
    script: "<data> | FromJson | ParseDates 'day' | ToCSV",
    sql: "SELECT * FROM read_json($input, format = 'array', columns = {id: 'BIGINT', day: 'DATE', note: 'VARCHAR'})",
    extension: 'json',
    polars: 'readers.array',
  },
};
