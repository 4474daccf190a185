// A wide table of short fields, shaped like a list of flights, and the steps that take a whole table.
const two = (number) => String(number).padStart(2, '0');
const READ = '<data> | FromCSV';
const TEXTS = 'read_csv($input, header = true, all_varchar = true)';
const CARRIERS = 'AA B6 DL EV F9 HA MQ UA US VX WN YV'.split(' ');
const airport = (number) => String.fromCharCode(65 + (number % 26), 65 + ((number * 7) % 23), 65 + (number % 11));

const HEADER = `year,month,day,left,planned,delay,landed,due,late,carrier,flight,tail,origin,dest,minutes,miles,hour,minute,slot`;

function flight(random) {
  const [year, month, day, hour, minute] = [2010 + random(14), 1 + random(12), 1 + random(28), random(24), random(60)];
  const clock = () => random(24) * 100 + random(60);
  const delay = () => (random(40) === 0 ? 'NA' : random(140) - 20);
  const route = { origin: airport(random(3)), dest: airport(3 + random(100)), miles: 80 + random(3000) };
  const times = [clock(), hour * 100 + minute, delay(), clock(), clock(), delay()];
  const plane = [CARRIERS[random(12)], 1 + random(6000), `N${100 + random(900)}${CARRIERS[random(12)]}`];
  const rest = [route.origin, route.dest, 20 + random(400), route.miles, hour, minute];
  const start = [year, month, day, ...times, ...plane, ...rest].join();
  const date = `${year}-${two(month)}-${two(day)}`;
  return {
    ...route,
    start,
    date,
    hour,
    minute,
    line: `${start},${two(month)}/${two(day)}/${year} ${two(hour)}:00`,
  };
}

/** A job that gives each flight's line as `write` says, under the header with `added`. */
const onFlights = (name, about, write, { added, ...fields }) => ({
  about,
  polars: `tables.${name}`,
  headers: [HEADER, added ? `${HEADER},${added}` : HEADER],
  row(random) {
    const row = flight(random);
    return [row.line, write(row)];
  },
  ...fields,
});

const SLOT = "strptime(slot, '%m/%d/%Y %H:%M')";
const ISO = "'%Y-%m-%dT%H:%M:%S'";

function order(random, id) {
  const [year, month, day] = [2000 + random(25), two(1 + random(12)), two(1 + random(28))];
  return { id, written: `${day}.${month}.${year}`, iso: `${year}-${month}-${day}`, count: random(50) };
}
const DOTTED = `strptime(day, '%d.%m.%Y')::DATE`;

export const JOBS = {
  fields: onFlights(
    'fields',
    '19 short columns, one of them dates',
    (it) => `${it.start},${it.date}T${two(it.hour)}:00:00`,
    {
      script: `${READ} | ParseDates 'slot' Formats: 'MM/dd/yyyy HH:mm' | ToCSV`,
      sql: `SELECT * REPLACE (strftime(${SLOT}, ${ISO}) AS slot) FROM ${TEXTS}`,
      goal: 'dates',
    },
  ),
  parts: onFlights(
    'parts',
    'DateFromParts on five of those 19 columns',
    (it) => `${it.line},${it.date}T${two(it.hour)}:${two(it.minute)}:00`,
    {
      added: 'added',
      script: `${READ} | AddColumn 'added' (DateFromParts <>.year <>.month <>.day <>.hour <>.minute) | ToCSV`,
      sql: `SELECT *, strftime(make_timestamp(year::INT, month::INT, day::INT, hour::INT, minute::INT, 0), ${ISO}) AS added
        FROM ${TEXTS}`,
      goal: 'dates',
    },
  ),
  routes: onFlights('routes', 'Summarize those by two text columns', (it) => `${it.origin},${it.dest},${it.miles}`, {
    headers: [HEADER, 'origin,dest,rows,miles'],
    finish(lines) {
      const routes = new Map();
      for (const line of lines) {
        const [route, miles] = [line.slice(0, 7), Number(line.slice(8))];
        const [count, sum] = routes.get(route) ?? [0, 0];
        routes.set(route, [count + 1, sum + miles]);
      }
      return [...routes].map(([route, totals]) => `${route},${totals}`).sort();
    },
    script: `${READ} | Summarize By: ['origin', 'dest'] Count: 'rows' Sum: 'miles' | Sort [<>.origin, <>.dest] | ToCSV`,
    sql: `SELECT origin, dest, count(*) AS rows, sum(miles::INT) AS miles FROM ${TEXTS} GROUP BY ALL ORDER BY ALL`,
  }),
  weekday: {
    about: 'DatePart, twice',
    headers: ['id,day', 'id,day,weekday,quarter'],
    row(random, index) {
      const { id, iso } = order(random, index);
      return [`${id},${iso}`, `${id},${iso},${new Date(iso).getUTCDay() || 7},${Math.ceil(iso.slice(5, 7) / 3)}`];
    },
    script: `${READ} | ParseDates 'day' | AddColumn 'weekday' (DatePart <>.day 'Weekday')
      | AddColumn 'quarter' (DatePart <>.day 'Quarter') | ToCSV`,
    sql: `SELECT *, isodow(day::DATE) AS weekday, quarter(day::DATE) AS quarter FROM ${TEXTS}`,
    polars: 'tables.weekday',
  },
  schema: {
    about: 'Transform, with a date, a bounded integer, a boolean and an enum',
    headers: Array(2).fill('id,day,count,paid,state'),
    row(random, index) {
      const { id, written, iso, count } = order(random, index);
      const [paid, state] = [random(2) === 0, ['open', 'sent', 'closed'][random(3)]];
      return [
        `${id},${written},${two(count)},${paid},${state}`,
        `${id},${iso},${count},${paid ? 'True' : 'False'},${state}`,
      ];
    },
    script: `${READ} | Transform DateInputFormats: 'dd.MM.yyyy' Schema: (properties: (day: (type: 'string', format: 'date'),
      count: (type: 'integer', minimum: 0), paid: (type: 'boolean'), state: (enum: ['open', 'sent', 'closed']))) | ToCSV`,
    sql: `SELECT id, ${DOTTED} AS day, count::UINTEGER AS count, if(paid::BOOLEAN, 'True', 'False') AS paid,
      state::ENUM('open', 'sent', 'closed') AS state FROM ${TEXTS}`,
    polars: 'tables.schema',
  },
  rejects: {
    about: 'one row in twenty is dropped; Datewright alone also gives each with its reason',
    headers: Array(2).fill('id,day,count'),
    row(random, index) {
      const { id, written, iso, count } = order(random, index);
      const bad = random(20) === 0 && [`30.02.${iso.slice(0, 4)}`, 'unknown'][random(2)];
      return [`${id},${bad || written},${count}`, bad ? undefined : `${id},${iso},${count}`];
    },
    script: `${READ} | ParseDates 'day' Formats: 'dd.MM.yyyy' ErrorBehavior: 'Error' | ToCSV`,
    rejects: true,
    sql: `SELECT * FROM (SELECT * REPLACE (try_${DOTTED} AS day) FROM ${TEXTS}) WHERE day IS NOT NULL`,
    polars: 'tables.rejects',
  },
  clean: {
    about: 'the suggested script, found and run by `datewright clean`',
    headers: Array(2).fill('id,day,count,carrier'),
    row(random, index) {
      const { id, written, iso, count } = order(random, index);
      const rest = `${count},${CARRIERS[random(12)]}`;
      return [`${id},${written},${rest}`, `${id},${iso},${rest}`];
    },
    command: 'clean',
    sql: `SELECT * REPLACE (${DOTTED} AS day) FROM ${TEXTS}`,
    polars: 'tables.clean',
    goal: 'dates',
  },
};
