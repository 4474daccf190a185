// How a date column was read: its formats, the rows that proved its order, and its spread over time.
import type { ComponentChildren } from 'preact';
import type { TableView } from '../../../engine/result.ts';
import { Fixes } from '../../../findings/Fixes.tsx';
import { useAnswer } from '../../../ui/useAnswer.ts';
import { count, number, sentence } from '../../../ui/words.ts';
import { goToRow } from '../../state/view.ts';
import { Timeline } from './Timeline.tsx';

export function Report({ view, column }: { view: TableView; column: number }) {
  const report = useAnswer(() => view.report(column), [view, column]);
  if (!report) return <section />;
  const { formats, proofs, notes, timeline, outliers } = report;
  // Days that can be named say more than stretches of the timeline.
  const farBins = outliers.length ? [] : timeline.filter((bin) => bin.outlier);

  const rowLink = (row: number, text: ComponentChildren) => (
    <button type="button" class="link" title={`Go to row ${number(row + 1)}`} onClick={() => goToRow(row, column)}>
      {text}
    </button>
  );

  return (
    <section aria-label="Column">
      <h3>How “{view.info.columns[column].name}” was read</h3>
      <dl>
        {formats.length > 0 && <dt>Formats</dt>}
        {formats.map((format) => (
          <dd key={format.pattern}>
            <code>{format.pattern}</code> {rowLink(format.row, count(format.count, 'row'))}
          </dd>
        ))}
        {proofs.length > 0 && <dt>Order</dt>}
        {proofs.map(({ claim, row, text }) => (
          <dd key={`${claim} ${row}`}>
            {sentence(claim)}: <code>{text}</code> in {rowLink(row, `row ${number(row + 1)}`)}
          </dd>
        ))}
        {notes.length > 0 && <dt>Notes</dt>}
        {notes.map((note) => (
          <dd key={note}>{sentence(note)}</dd>
        ))}
        {timeline.length > 0 && (
          <>
            <dt>Spread</dt>
            <dd>
              <Timeline bins={timeline} />
              <div class="timeline-ends">
                <span>{timeline[0].from}</span>
                <span>{timeline[timeline.length - 1].to}</span>
              </div>
            </dd>
          </>
        )}
        {outliers.length + farBins.length > 0 && <dt>Outliers</dt>}
        {outliers.map(({ day, isPlaceholder, count: rows, row, fix }) => (
          <dd key={day} class="reading">
            <span>
              <code>{day}</code> in {rowLink(row, count(rows, 'row'))}
              {isPlaceholder && ', a common placeholder'}
            </span>
            {fix && <Fixes script={view.result.job.script} fixes={[fix]} settles />}
          </dd>
        ))}
        {farBins.map((bin) => (
          <dd key={bin.from}>
            {rowLink(bin.row ?? 0, count(bin.count, 'row'))} from {bin.from} to {bin.to}
          </dd>
        ))}
      </dl>
    </section>
  );
}
