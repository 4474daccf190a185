// Files that trip other tools up. `offered` lists the snippets that there must be, beside those for the whole script.
const ALL = ['Spark', 'pandas', 'Polars', 'DuckDB', 'Spark SQL'];
const OURS = ['Spark'];

const read = (rest = '') => `<data>\n| FromCSV\n| ParseDates ${rest}\n| ToCSV`;
const FLAGGED = 'id,when\n1,25/03/2021\n2,26/03/2021\n3,28/03/2021\n4,27/03/202\n5,Mon 25/03/2021\n';
const INSTANTS = 'when\n2021-03-25T23:30:00Z\n2021-07-25T14:05:06+05:30\n';

export const SNIPPET_CASES = [
  { name: 'headerless', script: read(), data: '25/03/2021\n1/4/2021\n26/03/2021\n', offered: ALL },
  {
    name: 'semicolons',
    script: read(),
    data: '\ufeffnote;when;sum\r\n"a;""b""\nc";25.03.2021 4:05:06.5;1,50\r\nNA;;007\r\n; 26.03.2021 14:05:06.125;\r\n',
    offered: ALL,
  },
  { name: 'tabs', script: read(), data: 'id\twhen\n1\t15 May 2021\n2\t16 June 2021\n', offered: ALL },
  { name: 'months', script: read("'m' Formats: 'MMMM yyyy'"), data: 'm\nMay 2021\nJune 2021\n', offered: ALL },
  { name: 'two-digit years', script: read(), data: 'when\n17-Mar-21\n18-MAR-22\n', offered: ALL },
  { name: 'twelve hours', script: read(), data: 'when\n3/25/2021 2:05 PM\n3/26/2021 12:05 AM\n', offered: ALL },
  { name: 'offsets', script: read(), data: INSTANTS, offered: ['Spark', 'pandas', 'Polars', 'Spark SQL'] },
  { name: 'weekdays', script: read(), data: 'when\nTue 9 Mar 2021 17:05:00 +0100\n', offered: ALL.slice(0, 4) },
  {
    name: "odd 'names'",
    script: '<data> | FromCSV Header: true | ParseDates | ToCSV',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Spark would fill it in
    data: '"^a.""`\'\\${x}$",*\n2021-03-25,1\n',
    offered: ['Spark', 'pandas', 'DuckDB', 'Spark SQL'],
  },
  { name: 'a zone in the script', script: read("Zone: 'Asia/Tokyo'"), data: INSTANTS, offered: OURS },
  { name: 'a zone in the settings', script: read(), data: INSTANTS, settings: { zone: 'Asia/Tokyo' }, offered: OURS },
  {
    name: 'a source zone',
    script: read("SourceZone: 'Europe/Paris'"),
    data: 'when\n2021-07-25 14:05\n',
    offered: OURS,
  },
  { name: 'flagged cells', script: read("'when'"), data: FLAGGED, offered: OURS },
  { name: 'blanked cells', script: read("'when' ErrorBehavior: 'Blank'"), data: FLAGGED, offered: OURS },
  {
    name: 'serial 60',
    script: read("'n' Formats: 'excel' ErrorBehavior: 'Blank'"),
    data: 'n\n45000\n60\n',
    offered: OURS,
  },
  { name: 'UTF-16', script: read(), data: Buffer.from('\ufeffé,when\nà,2021-03-25\n', 'utf16le'), offered: OURS },
  {
    name: 'a title',
    script: read().replace('FromCSV', 'FromCSV SkipLines: 2'),
    data: 'Sales\n\nid,when\n1,2021-03-25\n',
    offered: OURS,
  },
];
