import type { Result, TableView } from '../../engine/result.ts';
import { Table } from '../../table/Table.tsx';
import { Button } from '../../ui/Button.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { count, duration, size } from '../../ui/words.ts';
import { resultTools } from '../state/late.ts';
import { busy, elapsed, found, longRunning, outdated, previewed, result, status } from '../state/running.ts';
import { chosenTab, cursor, filter, filterBy, type ResultTab, select, table } from '../state/view.ts';
import { work } from '../state/work.ts';
import { Advice } from './Advice.tsx';
import { Exports } from './Exports.tsx';
import { openColumnMenu } from './menu.ts';
import { AwaitingData, NoResult, Running } from './Placeholders.tsx';
import { Steps } from './Steps.tsx';

/** A preview is drawn by the same table, so that it keeps its place and the button that the menu hangs from. */
function TablePanel({ view: actual }: { view: TableView }) {
  const { ColumnSummary, Inspector } = resultTools.value ?? {};
  const tried = previewed.value?.result?.table;
  const view = tried ?? actual;
  const only = tried ? undefined : filter.value;

  function openMenu(shown: number, anchor: HTMLElement) {
    const column = actual.info.columns.findIndex(({ name }) => name === view.info.columns[shown].name);
    if (column >= 0) openColumnMenu({ view: actual, column, anchor });
  }

  return (
    <>
      {only && (
        <div class="filter-bar">
          <span>
            {count(view.rowCount(only), 'row')} where <b>{view.info.columns[only.column].name}</b> is {only.state}
          </span>
          <Button look="quiet" icon="close" onClick={() => filterBy(undefined)}>
            Show all
          </Button>
        </div>
      )}
      <div class="table-area" data-dates={view.info.columns.some(({ counts }) => counts)}>
        <Table
          view={view}
          filter={only}
          cursor={tried ? undefined : cursor.value}
          onCursor={tried ? undefined : select}
          onColumnMenu={openMenu}
          headerExtra={(column) => ColumnSummary && <ColumnSummary view={view} column={column} inert={!!tried} />}
        />
        {view.info.rows === 0 && <p class="no-rows">No rows</p>}
      </div>
      {Inspector && !tried && <Inspector view={view} />}
    </>
  );
}

function Output({ result: { run, isOutputCut } }: { result: Result }) {
  if (!run.output)
    return (
      <p class="placeholder">
        {run.givesWorkbook ? 'The result is a workbook. Download saves it.' : 'Nothing was printed.'}
      </p>
    );
  return (
    <pre class="output" role="region" aria-label="Output text" tabIndex={0}>
      {run.output}
      {isOutputCut && (
        <span class="output-cut">This is the start of {size(run.outputBytes)}. Copy and Download give all of it.</span>
      )}
    </pre>
  );
}

function currentTab(): ResultTab {
  const chosen = chosenTab.value;
  if (chosen === 'output' || (chosen === 'problems' && found.value?.problems.length)) return chosen;
  if (chosen || table.value || !found.value) return chosen ?? 'table';
  return result.value?.run.ok || result.value?.run.output ? 'output' : 'problems';
}

function summary(): string {
  const view = table.value;
  if (status.value === 'stopped') return 'Stopped';
  if (previewed.value) return 'Preview';
  if (!result.value || longRunning.value) return '';
  if (outdated.value && !busy.value) return 'From an earlier run';
  const flagged = view?.flaggedCells;
  if (flagged) return count(flagged, 'flagged cell');
  return view ? `${count(view.info.rows, 'row')} · ${duration(elapsed.value)}` : duration(elapsed.value);
}

function Panel({ tab }: { tab: ResultTab }) {
  const Problems = resultTools.value?.Problems;
  if (tab === 'problems') return Problems ? <Problems /> : null;
  if (tab === 'table' && table.value) return <TablePanel view={table.value} />;
  return tab === 'output' && result.value ? <Output result={result.value} /> : <NoResult />;
}

export function ResultPane() {
  const { data, origin } = work.value;
  const awaitingData = data.file.size === 0 && origin === 'suggested';
  const problems = awaitingData ? 0 : (found.value?.problems.length ?? 0);
  const tab = awaitingData ? 'table' : currentTab();
  const tabs = [
    { id: 'table' as const, title: 'Table' },
    { id: 'output' as const, title: 'Output' },
    { id: 'problems' as const, title: <>Problems {problems > 0 && <span class="badge">{problems}</span>}</> },
  ];
  const faded = longRunning.value || (outdated.value && !busy.value);
  return (
    <section class="pane result" aria-label="Result pane" aria-busy={busy.value || !!previewed.value?.busy}>
      <div class="pane-head">
        <Tabs label="Result" tabs={tabs} selected={tab} onSelect={(id) => (chosenTab.value = id)} />
        <span class="pane-note" role="status">
          {!awaitingData && summary()}
        </span>
        <Exports tab={tab} disabled={awaitingData || faded || !!previewed.value} />
      </div>
      {longRunning.value && <Running />}
      {!awaitingData && <Steps />}
      {!awaitingData && !longRunning.value && <Advice tab={tab} />}
      <div class="result-body" role="tabpanel" aria-label={tab} data-faded={faded && tab !== 'problems'}>
        {awaitingData ? <AwaitingData /> : <Panel tab={tab} />}
      </div>
    </section>
  );
}
