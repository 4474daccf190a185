import { type Work, workFrom } from './work.ts';

export interface Example {
  title: string;
  about: string;
  script: string;
  data?: { name: string; text: string };
}

const DATA_NAME = 'datewright-example';

/** From the text of the files in examples/, by path. A script's first two lines are comments that name and describe it. */
export function readExamples(files: Record<string, string>): Example[] {
  const paths = Object.keys(files);
  return paths
    .filter((path) => path.endsWith('/script.scl'))
    .map((path) => {
      const script = files[path].trimEnd();
      const [title, about] = script.split('\n', 2).map((line) => line.replace(/^#\s*/, ''));
      const dataPath = paths.find((other) => other.startsWith(path.replace(/script\.scl$/, 'data.')));
      const data = dataPath ? { name: dataPath.replace(/.*\/data/, DATA_NAME), text: files[dataPath] } : undefined;
      return { title, about, script, data };
    });
}

export const exampleWork = ({ script, data }: Pick<Example, 'script' | 'data'>): Work =>
  workFrom({ script, data, settings: {} }, 'example');

/** Data loses an example's name at its first edit. */
export const isExampleData = (file: File): boolean => file.name.startsWith(`${DATA_NAME}.`);

/** What a first visit opens on: a messy column, with one doubt for a click to settle. */
export const openingExample = {
  script: `# Written for the data. Choosing a reading adds to it.
<data>
| FromCSV
| ParseDates 'placed'
| ToCSV`,
  data: {
    name: `${DATA_NAME}.csv`,
    text: `placed,order
3 March 2024,A-101
2024-03-05,A-102
07/03/2024,A-103
"Mar 12th, 2024",A-104
Thu 14 Mar 2024,A-105
N/A,A-106
2. April 2024,A-107
11/04/2024,A-108
`,
  },
};
