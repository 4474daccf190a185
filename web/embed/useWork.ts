// An embed's script and data, as the page gave them or as the reader has changed them.
import { useMemo, useState } from 'preact/hooks';
import { withPlainLineEnds } from '../editor/text.ts';
import type { Job } from '../engine/runner.ts';
import { fileInput, fromStored, type Input, TYPED_DATA_NAME, textInput } from '../link/input.ts';
import type { Snapshot } from '../link/snapshot.ts';
import { useAnswer } from '../ui/useAnswer.ts';

const NO_DATA = new Blob();

async function download(url: string): Promise<{ data?: Input; error?: string }> {
  try {
    const response = await fetch(url);
    if (!response.ok) return { error: `the data at ${url} could not be loaded (status ${response.status})` };
    const name = new URL(response.url).pathname.match(/\/([\w.-]+)$/)?.[1] ?? TYPED_DATA_NAME;
    return { data: await fileInput(new File([await response.blob()], name)) };
  } catch {
    return { error: `the data at ${url} could not be reached, or may not be read by this site (CORS)` };
  }
}

/** Only the settings of `snapshot` may change. */
export function useWork(snapshot: Snapshot, dataUrl?: string) {
  const given = useMemo(
    () => ({
      script: withPlainLineEnds(snapshot.script),
      data: snapshot.data && fromStored(snapshot.data),
      files: (snapshot.files ?? []).map(fromStored),
    }),
    [],
  );
  const downloaded = useAnswer(() => (dataUrl ? download(dataUrl) : undefined), []);
  const [edits, setEdits] = useState<{ script?: string; data?: Input }>({});
  const script = edits.script ?? given.script;
  const data = edits.data ?? downloaded?.data ?? given.data;
  const { settings } = snapshot;
  const hasData = !dataUrl || downloaded?.data !== undefined;

  const job = useMemo((): Job | undefined => {
    const files = given.files.map(({ file }) => file);
    return hasData ? { script, settings, data: data?.file ?? NO_DATA, files } : undefined;
  }, [script, data, hasData, JSON.stringify(settings)]);

  return {
    script,
    data,
    job,
    error: downloaded?.error,
    edited: script !== given.script || edits.data !== undefined,
    editScript: (text: string) => setEdits((last) => ({ ...last, script: text })),
    // Text that outgrows the editor stays in it, since the reader is typing there.
    editData: (text: string) => setEdits((last) => ({ ...last, data: { ...textInput(text, data?.file.name), text } })),
    reset: () => setEdits({}),
  };
}
