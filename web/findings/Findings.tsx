// The first problem of a run, and its flagged columns, each with the click that settles it.
import type { ScriptProblems } from '../engine/problems.ts';
import type { TableView } from '../engine/result.ts';
import { Banner } from '../ui/Banner.tsx';
import { useAnswer } from '../ui/useAnswer.ts';
import { count, number } from '../ui/words.ts';
import { Causes } from './Causes.tsx';
import { Fixes } from './Fixes.tsx';
import { ProblemBanner } from './ProblemBanner.tsx';

const MOST_COLUMNS = 4;
const MOST_DOUBTS = 2;

type GoToRow = (row: number, column: number) => void;

function FlaggedColumn({ view, column, onGoToRow }: { view: TableView; column: number; onGoToRow?: GoToRow }) {
  const answer = useAnswer(() => view.report(column).then((report) => ({ view, ...report })), [view, column]);
  const { name, blanked, counts: { ambiguous, invalid } = { ambiguous: 0, invalid: 0 } } = view.info.columns[column];
  const findings = [
    ambiguous && `${count(ambiguous, 'date')} can be read in more than one way`,
    invalid && `${ambiguous ? number(invalid) : count(invalid, 'cell')} cannot be read`,
  ];
  return (
    <div role="group" aria-label={`Flagged cells in ${name}`}>
      <Banner
        tone={ambiguous || blanked || view.result.run.ok ? 'warning' : 'error'}
        icon={ambiguous ? 'ambiguous' : 'invalid'}
        actions={answer?.view === view && <Fixes script={view.result.job.script} fixes={answer.fixes} settles />}
      >
        <b>{name}</b>: {findings.filter(Boolean).join(', and ')}.
        {blanked > 0 && ` The script leaves ${blanked === 1 ? 'it' : 'them'} blank.`}
        {answer?.view === view && (
          <Causes causes={answer.causes} onGoTo={onGoToRow && ((row) => onGoToRow(row, column))} />
        )}
      </Banner>
    </div>
  );
}

interface FindingsProps {
  view?: TableView;
  found?: ScriptProblems;
  onGoToRow?: GoToRow;
}

export function Findings({ view, found, onGoToRow }: FindingsProps) {
  const { script = '', problems = [] } = found ?? {};
  const current = view?.result.job.script === script ? view : undefined;
  const flagged = [...(current?.info.columns.entries() ?? [])]
    .filter(([, { counts }]) => counts && counts.ambiguous + counts.invalid > 0)
    .map(([column]) => column);
  const error = problems.find(({ severity }) => severity === 'error');
  // Flagged cells say more than the error that they caused, but not if a later step failed.
  const flagsCausedIt = current && flagged.length > 0 && current.result.run.steps[current.step].failed;
  const remarks =
    current?.info.columns.flatMap(({ name, remarks }) => remarks.map((remark) => ({ name, ...remark }))) ?? [];
  const warning = problems.find(({ message }) => !remarks.some(({ text }) => message.includes(text)));
  const first = error ?? (flagged.length ? undefined : warning);
  // Doubts about the sheet or the layout are always shown, as they may be what flagged the cells.
  const doubts = problems.filter(
    (problem) => problem !== first && problem.fixes.some(({ preview }) => preview !== undefined),
  );
  return (
    <>
      {first && !flagsCausedIt && <ProblemBanner script={script} problem={first} />}
      {doubts.slice(0, MOST_DOUBTS).map((problem) => (
        <ProblemBanner key={problem.message} script={script} problem={problem} />
      ))}
      {current &&
        flagged
          .slice(0, MOST_COLUMNS)
          .map((column) => <FlaggedColumn key={column} view={current} column={column} onGoToRow={onGoToRow} />)}
      {remarks.slice(0, MOST_COLUMNS).map(({ name, text, fixes }) => (
        <Banner key={name + text} tone="info" actions={<Fixes script={script} fixes={fixes} settles />}>
          <b>{name}</b>: {text}.
        </Banner>
      ))}
      {flagged.length > MOST_COLUMNS && (
        <Banner tone="warning">And {count(flagged.length - MOST_COLUMNS, 'more column')} with flagged cells.</Banner>
      )}
    </>
  );
}
