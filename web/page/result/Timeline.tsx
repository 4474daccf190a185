import type { ColumnReport } from '../../engine/types.ts';

type Bins = ColumnReport['timeline'];

/** One row among a million must still show. */
const LEAST_PERCENT = 10;

/** How a column's dates are spread. An outlier is a dot on a stalk, so that it stands out without its colour. */
export function Timeline({ bins }: { bins: Bins }) {
  const most = Math.max(...bins.map((bin) => bin.count));
  return (
    <span class="timeline" aria-hidden="true">
      {bins.map(({ count, outlier }, index) => (
        <span
          key={index}
          data-outlier={outlier}
          style={outlier ? undefined : { height: `${count && Math.max(LEAST_PERCENT, (100 * count) / most)}%` }}
        />
      ))}
    </span>
  );
}
