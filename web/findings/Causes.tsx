import type { Cause, QuotedCell } from '../engine/types.ts';
import { number, sentence } from '../ui/words.ts';

function Row({ cell: { row, text }, onGoTo }: { cell: QuotedCell; onGoTo?: (row: number) => void }) {
  const name = `row ${number(row + 1)}`;
  return (
    <>
      {onGoTo ? (
        <button type="button" class="link" onClick={() => onGoTo(row)}>
          {name}
        </button>
      ) : (
        name
      )}
      {text && (
        <>
          , <code>{text}</code>
        </>
      )}
    </>
  );
}

/** A line for each reason that a column has flagged cells, which leads to the rows behind it. */
export function Causes({ causes, onGoTo }: { causes: Cause[]; onGoTo?: (row: number) => void }) {
  return (
    <>
      {causes.map(({ reason, first, behind }) => (
        <div key={first.row} class="hint">
          {sentence(reason)}: <Row cell={first} onGoTo={onGoTo} />
          {behind.map((cell, index) => (
            <span key={cell.row}>
              {index ? '; ' : '. The doubt comes from '}
              <Row cell={cell} onGoTo={onGoTo} />
            </span>
          ))}
        </div>
      ))}
    </>
  );
}
