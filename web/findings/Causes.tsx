import type { Cause } from '../engine/types.ts';
import { number } from '../ui/words.ts';

function Row({ row, onGoTo }: { row: number; onGoTo?: (row: number) => void }) {
  const name = `row ${number(row + 1)}`;
  if (!onGoTo) return name;
  return (
    <button type="button" class="link" onClick={() => onGoTo(row)}>
      {name}
    </button>
  );
}

/** A line for each reason that a column has flagged cells, which leads to the rows behind it. */
export function Causes({ causes, onGoTo }: { causes: Cause[]; onGoTo?: (row: number) => void }) {
  return causes.map(({ reason, row, text, behind }) => (
    <div key={row} class="hint">
      {text ? <code>{text}</code> : 'The cell'} in <Row row={row} onGoTo={onGoTo} />: {reason}
      {behind.map((other, index) => (
        <span key={other}>
          {index ? ', ' : '. See '}
          <Row row={other} onGoTo={onGoTo} />
        </span>
      ))}
      .
    </div>
  ));
}
