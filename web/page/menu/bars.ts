import 'uplot/dist/uPlot.min.css';
import uPlot from 'uplot';

const HEIGHT = 170;
const LABEL_PIXELS_PER_CHARACTER = 6.5;
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

interface Bars {
  by: string;
  measure: string;
  labels: string[];
  values: (number | null)[];
}

export function drawBars(holder: HTMLElement, { by, measure, labels, values }: Bars): uPlot {
  // A canvas cannot read the theme's variables, so the stylesheet puts them in properties that it can.
  const { color: text, borderTopColor: line, outlineColor: bar, fontFamily } = getComputedStyle(holder);
  const axis = { stroke: text, font: `11px ${fontFamily}`, ticks: { show: false } };
  const labelAt = (index: number | null) => labels[index ?? -1] ?? '';
  const options: uPlot.Options = {
    width: holder.clientWidth,
    height: HEIGHT,
    padding: [8, 16, 0, 0],
    cursor: { x: false, y: false, drag: { x: false } },
    legend: { markers: { show: false } },
    scales: {
      x: { time: false, range: [-0.5, labels.length - 0.5] },
      // Bars start at zero, or their heights would not compare.
      y: { range: (_, least, most) => uPlot.rangeNum(Math.min(0, least), Math.max(0, most), 0.1, true) },
    },
    axes: [
      {
        ...axis,
        size: 24,
        grid: { show: false },
        space: Math.min(20, Math.max(...labels.map(({ length }) => length))) * LABEL_PIXELS_PER_CHARACTER + 8,
        incrs: [1, 2, 3, 4, 6, 12, 24, 50, 100, 250, 500, 1000],
        values: (_, ticks) => ticks.map(labelAt),
      },
      {
        ...axis,
        size: 44,
        grid: { stroke: line, width: 1 },
        values: (_, ticks) => ticks.map((tick) => short.format(tick)),
      },
    ],
    series: [
      { label: by, value: (_, index) => labelAt(index) || '–' },
      {
        label: measure,
        value: (_, value) => value ?? '–',
        fill: bar,
        points: { show: false },
        paths: uPlot.paths.bars?.({ size: [0.75, 48] }),
      },
    ],
  };
  return new uPlot(options, [labels.map((_, index) => index), values], holder);
}
