// Under a date column's name: counts that filter the table, and a timeline that opens the report.
import type { TableView } from '../../../engine/result.ts';
import { Icon } from '../../../ui/Icon.tsx';
import { useAnswer } from '../../../ui/useAnswer.ts';
import { number } from '../../../ui/words.ts';
import { filter, filterBy, openReport } from '../../state/view.ts';
import { openColumnMenu } from '../menu.ts';
import { Timeline } from './Timeline.tsx';

const STATES = ['ok', 'ambiguous', 'invalid', 'empty'] as const;
const short = new Intl.NumberFormat('en', { notation: 'compact' });

export function ColumnSummary({ view, column, inert }: { view: TableView; column: number; inert: boolean }) {
  const { name, counts } = view.info.columns[column];
  const report = useAnswer(() => counts && view.report(column), [view, column]);
  if (!counts) return null;
  const states = STATES.filter((state) => counts[state] > 0);
  const formats = report?.formats.length ?? 0;
  return (
    <div class="column-summary" inert={inert}>
      <div class="counts">
        {states.map((state) => {
          const active = filter.value?.column === column && filter.value.state === state;
          const label = `${number(counts[state])} ${state}`;
          return (
            <button
              key={state}
              type="button"
              data-state={state}
              aria-pressed={active}
              aria-label={label}
              title={`${label}: show only these rows`}
              onClick={() => filterBy(active ? undefined : { column, state })}
            >
              <Icon name={state} />
              {states.length === 1 ? label : short.format(counts[state])}
            </button>
          );
        })}
      </div>
      <button type="button" class="open-report" title={`How “${name}” was read`} onClick={() => openReport(column)}>
        <Timeline
          bins={report?.timeline ?? []}
          onRange={(range, anchor) => openColumnMenu({ view, column, anchor, range })}
        />
        <span class="visually-hidden">How “{name}” was read: </span>
        {formats > 0 ? `${formats} format${formats === 1 ? '' : 's'}` : 'details'}
      </button>
    </div>
  );
}
