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

export const [openingExample] = readExamples(
  import.meta.glob<string>('/examples/split-columns/{script.scl,data.*}', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);
