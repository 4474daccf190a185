// Above the table: what needs the person's attention, each with the click that settles it.
import type { TableView } from '../../engine/result.ts';
import { useAnswer } from '../../ui/useAnswer.ts';
import { count, number } from '../../ui/words.ts';
import { Banner } from '../Banner.tsx';
import { Button } from '../Button.tsx';
import { chooseSuggestion } from '../state/editing.ts';
import { found, result, suggestions } from '../state/running.ts';
import { type ResultTab, table } from '../state/view.ts';
import { work } from '../state/work.ts';
import { Fixes } from './Fixes.tsx';
import { ProblemBanner } from './Problems.tsx';

const MOST_COLUMNS = 4;

function FlaggedColumn({ view, column }: { view: TableView; column: number }) {
  const answer = useAnswer(() => view.report(column).then(({ fixes }) => ({ view, fixes })), [view, column]);
  const { name, counts: { ambiguous, invalid } = { ambiguous: 0, invalid: 0 } } = view.info.columns[column];
  const findings = [
    ambiguous && `${count(ambiguous, 'date')} can be read in more than one way`,
    invalid && `${ambiguous ? number(invalid) : count(invalid, 'cell')} cannot be read`,
  ];
  return (
    <div role="group" aria-label={`Flagged cells in ${name}`}>
      <Banner
        tone={ambiguous ? 'warning' : 'error'}
        icon={ambiguous ? 'ambiguous' : 'invalid'}
        actions={answer?.view === view && <Fixes script={view.result.job.script} fixes={answer.fixes} />}
      >
        <b>{name}</b>: {findings.filter(Boolean).join(', and ')}.
      </Banner>
    </div>
  );
}

function Offer() {
  const { script, origin, data } = work.value;
  const others = suggestions.value.filter((suggestion) => suggestion.script !== script);
  if (!data.file.size && script.includes('<data>'))
    return <Banner tone="info">There is no data yet. Paste some, or drop a file: the script stays as it is.</Banner>;
  if (!others.length) return null;
  const actions = (
    <>
      {others.map((suggestion, index) => (
        <Button key={suggestion.title} onClick={() => chooseSuggestion(suggestion)}>
          {origin === 'own' && index === 0 ? 'Use the suggested script' : suggestion.title}
        </Button>
      ))}
      <Button look="quiet" icon="close" title="Dismiss" onClick={() => (suggestions.value = [])} />
    </>
  );
  return (
    <Banner tone="info" icon="spark" actions={actions}>
      {origin === 'own' ? 'The data is new, and your script was kept.' : 'This data can also be read another way.'}
    </Banner>
  );
}

function Findings() {
  const view = table.value;
  const { script = '', problems = [] } = found.value ?? {};
  const current = view?.result.job.script === script ? view : undefined;
  const flagged = [...(current?.info.columns.entries() ?? [])]
    .filter(([, { counts }]) => counts && counts.ambiguous + counts.invalid > 0)
    .map(([column]) => column);
  const error = problems.find(({ severity }) => severity === 'error');
  // Flagged cells say more than the error that they caused, but not if a later step failed.
  const flagsCausedIt = current && flagged.length > 0 && result.value?.run.steps[current.step].failed;
  const first = error ?? (flagged.length ? undefined : problems[0]);
  return (
    <>
      {first && !flagsCausedIt && <ProblemBanner script={script} problem={first} />}
      {current &&
        flagged.slice(0, MOST_COLUMNS).map((column) => <FlaggedColumn key={column} view={current} column={column} />)}
      {flagged.length > MOST_COLUMNS && (
        <Banner tone="warning">And {count(flagged.length - MOST_COLUMNS, 'more column')} with flagged cells.</Banner>
      )}
    </>
  );
}

export function Advice({ tab }: { tab: ResultTab }) {
  return (
    <div class="advice">
      <Offer />
      {tab !== 'problems' && <Findings />}
    </div>
  );
}
