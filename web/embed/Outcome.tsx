// An embed's result: its findings, and its table or output.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Result, TableView } from '../engine/result.ts';
import { CellDetails } from '../findings/CellDetails.tsx';
import { Findings } from '../findings/Findings.tsx';
import { type Cursor, Table } from '../table/Table.tsx';
import { Button } from '../ui/Button.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { count, sentence } from '../ui/words.ts';
import type { useRun } from './useRun.ts';

/** In a frame the details may fall below its edge, so the result is scrolled to them. The page around it is not. */
function Details(props: { view: TableView; at: Cursor }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const details = box.current as HTMLElement;
    const observer = new ResizeObserver(() => details.closest('.outcome')?.scrollTo(0, 1e6));
    observer.observe(details);
    return () => observer.disconnect();
  }, [props.at]);
  return (
    <div class="details" ref={box}>
      <CellDetails {...props} />
    </div>
  );
}

function Output({ result: { run, isOutputCut } }: { result: Result }) {
  if (!run.output) return run.ok ? <p class="output muted">Nothing was printed.</p> : null;
  return (
    <pre class="output" role="region" aria-label="Output text" tabIndex={0}>
      {run.output}
      {isOutputCut && <span class="muted">{'\n'}This is only the start of the output.</span>}
    </pre>
  );
}

export function Outcome({ run, firstTab }: { run: ReturnType<typeof useRun>; firstTab?: string }) {
  const { result, found, slow, stopped } = run;
  const [chosen = firstTab, choose] = useState<string>();
  const view = result?.table;
  const [selected, setSelected] = useState<{ view?: TableView; cursor?: Cursor }>();
  const cursor = selected?.view === view ? selected?.cursor : undefined;
  const select = (next?: Cursor) => setSelected({ view, cursor: next });
  const hasBoth = view && result.run.output !== '';
  const tab = view && !(hasBoth && chosen === 'output') ? 'table' : 'output';
  const tabs = ['table', 'output'].map((id) => ({ id, title: sentence(id) }));
  const outdated = result && result.job.script !== found?.script;

  function summary(): string {
    if (!found) return slow ? 'Running…' : 'Loading…';
    if (outdated) return 'From an earlier run';
    return view ? count(view.info.rows, 'row') : '';
  }

  return (
    <>
      <div class="bar">
        {hasBoth ? <Tabs label="Result" tabs={tabs} selected={tab} onSelect={choose} /> : <b>Result</b>}
        <span class="note" role="status">
          {summary()}
        </span>
        {(slow || stopped) && (
          <Button look="quiet" icon={slow ? 'stop' : 'run'} onClick={slow ? run.stop : run.run}>
            {slow ? 'Stop' : 'Run'}
          </Button>
        )}
      </div>
      <div class="findings" aria-live="polite">
        <Findings
          view={view}
          found={found}
          onGoToRow={(position, column) => {
            choose('table');
            select({ position, column });
          }}
        />
      </div>
      {result && (
        <div class="result" data-faded={outdated}>
          {view && tab === 'table' ? (
            <>
              <Table view={view} cursor={cursor} onCursor={select} />
              {cursor && view.info.columns[cursor.column].counts && <Details view={view} at={cursor} />}
            </>
          ) : (
            <Output result={result} />
          )}
        </div>
      )}
    </>
  );
}
