// A live example: its script, its data, and what comes of them.
import type { EditorView, ViewUpdate } from '@codemirror/view';
import { useRef } from 'preact/hooks';
import { Editor } from '../editor/Editor.tsx';
import { ScriptEditor } from '../editor/ScriptEditor.tsx';
import { applyEdits } from '../editor/text.ts';
import { Actions, type ScriptActions } from '../findings/actions.ts';
import { type Input, textInput, toStored } from '../link/input.ts';
import { encodeLink } from '../link/link.ts';
import type { Snapshot } from '../link/snapshot.ts';
import { Banner } from '../ui/Banner.tsx';
import { Button } from '../ui/Button.tsx';
import { useAnswer } from '../ui/useAnswer.ts';
import { sentence, size } from '../ui/words.ts';
import { Outcome } from './Outcome.tsx';
import { useRun } from './useRun.ts';
import { useWork } from './useWork.ts';

export interface Example {
  snapshot: Snapshot;
  /** Data to fetch, in place of the snapshot's. */
  dataUrl?: string;
  readOnly: boolean;
  theme?: string;
  tab?: string;
  playground?: string;
}

const NO_DATA_YET = textInput('');

/** Without the data, if that is too large for a link. */
async function linkTo(snapshot: Snapshot, data?: Input): Promise<{ fragment: string; whole: boolean }> {
  try {
    return { fragment: await encodeLink({ ...snapshot, data: data && (await toStored(data)) }), whole: true };
  } catch {
    return { fragment: await encodeLink({ ...snapshot, data: undefined, files: undefined }), whole: false };
  }
}

function PlaygroundLink({ playground, snapshot, data }: { playground: string; snapshot: Snapshot; data?: Input }) {
  const link = useAnswer(() => linkTo(snapshot, data), [snapshot.script, JSON.stringify(snapshot.settings), data]);
  return (
    <a class="button quiet" href={link && playground + link.fragment} target="_blank" rel="noopener">
      Open in playground{link?.whole === false && ' (script only)'}
    </a>
  );
}

function replacesAll({ changes, startState }: ViewUpdate): boolean {
  let replaced = 0;
  changes.iterChangedRanges((from, to) => {
    replaced += to - from;
  });
  return replaced === startState.doc.length;
}

export function ExampleView({ example, inView }: { example: Example; inView: boolean }) {
  const { snapshot, readOnly, playground } = example;
  const work = useWork(snapshot, example.dataUrl);
  const run = useRun(work.job, inView);
  const editor = useRef<EditorView>(null);
  const resultPane = useRef<HTMLDivElement>(null);
  const { script, choices } = work;
  // A script that reads data gets an editor for it, even if the page gave none.
  const data = work.data ?? (!readOnly && !example.dataUrl && /<data>/i.test(script) ? NO_DATA_YET : undefined);
  const lacksData = work.job?.data.size === 0 && /<data>/i.test(script);
  const settings = Object.entries(snapshot.settings).map(([name, value]) => `${sentence(name)}: ${value}`);
  const columns = [...(run.sniff?.columns ?? []), ...(run.result?.table?.info.columns ?? []).map(({ name }) => name)];

  const actions: ScriptActions = {
    fix(madeFor, edits) {
      if (madeFor === script) work.editScript(applyEdits(script, edits));
      // The button is about to go, and the keyboard's place with it.
      resultPane.current?.focus({ preventScroll: true });
    },
    settle(madeFor, edits) {
      if (madeFor === script) work.settle(edits);
      resultPane.current?.focus({ preventScroll: true });
    },
    reveal({ from, to }) {
      if (to <= script.length)
        editor.current?.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      editor.current?.focus();
    },
  };

  return (
    <div class="embed" role="group" aria-label="Live example" data-readonly={readOnly}>
      <div class="bar">
        <b>Script</b>
        <span class="note" />
        {!readOnly && (
          <Button look="quiet" disabled={!work.edited} onClick={work.reset}>
            Reset
          </Button>
        )}
        {playground && (
          <PlaygroundLink playground={playground} snapshot={{ ...snapshot, script, choices }} data={data} />
        )}
      </div>
      {settings.length > 0 && <div class="settings">{settings.join(' · ')}</div>}
      <ScriptEditor
        key={`script ${readOnly}`}
        viewRef={editor}
        value={script}
        readOnly={readOnly}
        columns={[...new Set(columns)]}
        problems={run.found}
        onChange={work.editScript}
        onRun={run.run}
      />
      {data && (
        <div class="bar">
          <b>Data</b>
          <span class="note">{data.text === undefined && `The first lines of ${size(data.file.size)}`}</span>
        </div>
      )}
      {data && (
        <Editor
          key={`data ${readOnly} ${data.text === undefined}`}
          label="Data"
          value={data.text ?? run.sniff?.preview ?? ''}
          readOnly={readOnly || data.text === undefined}
          placeholder="Paste or type some data"
          onChange={(text, update) => {
            if (replacesAll(update)) work.forgetChoices();
            work.editData(text);
          }}
        />
      )}
      <div class="outcome" ref={resultPane} tabIndex={-1} aria-busy={!work.error && (run.busy || !work.job)}>
        <Actions.Provider value={actions}>
          {work.error ? (
            <Banner tone="error" actions={<Button onClick={work.retry}>Try again</Button>}>
              {sentence(work.error)}
            </Banner>
          ) : lacksData ? (
            <Banner tone="info">
              {readOnly ? 'This example has no data.' : 'There is no data yet. Paste or type some above.'}
            </Banner>
          ) : (
            <Outcome run={run} firstTab={example.tab} />
          )}
        </Actions.Provider>
      </div>
    </div>
  );
}
