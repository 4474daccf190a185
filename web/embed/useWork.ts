// An embed's script and data, as the page gave them or as the reader has changed them.
import { useMemo, useState } from 'preact/hooks';
import { applyEdits, withPlainLineEnds } from '../editor/text.ts';
import type { Job } from '../engine/runner.ts';
import type { Edit } from '../engine/types.ts';
import { type Choice, withChoice, withoutChoices } from '../link/choices.ts';
import { fileInput, fromStored, type Input, TYPED_DATA_NAME, textInput } from '../link/input.ts';
import type { Snapshot } from '../link/snapshot.ts';
import { useAnswer } from '../ui/useAnswer.ts';

const NO_DATA = new Blob();
const PATIENCE_S = 15;

/** Gives up when nothing has arrived for a while, however long the whole takes. */
async function download(url: string): Promise<{ data?: Input; error?: string }> {
  const silence = new AbortController();
  let timer: number | undefined;
  function keepWaiting(): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => silence.abort(), PATIENCE_S * 1000);
  }
  try {
    keepWaiting();
    const response = await fetch(url, { signal: silence.signal });
    if (!response.ok) return { error: `the data at ${url} could not be loaded (status ${response.status})` };
    const [parts, reader] = [[] as BlobPart[], response.body?.getReader()];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      keepWaiting();
      parts.push(part.value);
    }
    const name = new URL(response.url).pathname.match(/\/([\w.-]+)$/)?.[1] ?? TYPED_DATA_NAME;
    return { data: await fileInput(new File(parts, name)) };
  } catch {
    if (silence.signal.aborted)
      return { error: `the data at ${url} did not arrive: nothing came for ${PATIENCE_S} seconds` };
    return { error: `the data at ${url} could not be reached, or may not be read by this site (CORS)` };
  } finally {
    clearTimeout(timer);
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
  const [attempt, setAttempt] = useState(0);
  const answer = useAnswer(
    () => (dataUrl ? download(dataUrl).then((it) => ({ ...it, attempt })) : undefined),
    [attempt],
  );
  const downloaded = answer?.attempt === attempt ? answer : undefined;
  const [edits, setEdits] = useState<{ script?: string; data?: Input; choices?: Choice[] }>({});
  const script = edits.script ?? given.script;
  const choices = edits.choices ?? snapshot.choices ?? [];
  const data = edits.data ?? downloaded?.data ?? given.data;
  const { settings } = snapshot;
  const hasData = !dataUrl || downloaded?.data !== undefined;

  const job = useMemo((): Job | undefined => {
    // As in the page, FileRead can open the data by its name.
    const files = (data && script.includes(data.file.name) ? [...given.files, data] : given.files).map(
      ({ file }) => file,
    );
    return hasData ? { script, settings, data: data?.file ?? NO_DATA, files } : undefined;
  }, [script, data, hasData, JSON.stringify(settings)]);

  return {
    script,
    choices,
    data,
    job,
    error: downloaded?.error,
    edited: script !== given.script || edits.data !== undefined,
    editScript: (text: string) => setEdits((last) => ({ ...last, script: text })),
    settle: (changes: Edit[]) =>
      setEdits((last) => ({
        ...last,
        script: applyEdits(script, changes),
        choices: withChoice(choices, script, changes),
      })),
    editData(text: string) {
      // Text that outgrows the editor stays in it, since the reader is typing there.
      const edited = { ...textInput(text, data?.file.name), text };
      setEdits((last) => ({ ...last, data: edited }));
    },
    /** A reading that was chosen for the old data would be a guess about what is pasted over it. */
    forgetChoices: () => setEdits((last) => ({ ...last, script: withoutChoices(script, choices), choices: [] })),
    retry: () => setAttempt(attempt + 1),
    reset: () => setEdits({}),
  };
}
