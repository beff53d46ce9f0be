// The chart of docs/performance.md: a pair of bars for each case, and a mark at each one's target.
import { rounded } from '../support/report.js';

export interface ChartRow {
  label: string;
  /** How many times as fast as ozz, and the target, for each series. */
  bars: { value: number; target: number }[];
}

const [width, left, top, barHeight, rowHeight] = [720, 130, 56, 13, 36];
const colors = ['#1f5fa8', '#8db9e6'];

const text = (x: number, y: number, words: string, anchor = 'start'): string =>
  `<text x="${x.toFixed()}" y="${y.toFixed()}" text-anchor="${anchor}">${words}</text>`;

const box = (x: number, y: number, across: number, down: number, fill = 'black'): string =>
  `<rect x="${x.toFixed()}" y="${y.toFixed()}" width="${across.toFixed()}" height="${down.toFixed()}" fill="${fill}"/>`;

export function chart(series: string[], rows: ChartRow[]): string {
  const height = top + rows.length * rowHeight;
  const ends = rows.flatMap(({ bars }) => bars.flatMap(({ value, target }) => [value, target]));
  const scale = (width - left - 50) / Math.max(...ends);
  const legend = series.flatMap((name, i) => [box(left + 90 * i, 30, 12, 12, colors[i]), text(left + 90 * i + 17, 40, name)]);
  const markAt = left + 90 * series.length;
  const marks = rows.flatMap(({ label, bars }, row) => [
    text(left - 8, top + row * rowHeight + 17, label, 'end'),
    ...bars.flatMap(({ value, target }, i) => {
      const y = top + row * rowHeight + i * barHeight;
      return [
        box(left, y, value * scale, barHeight - 1, colors[i]),
        box(left + target * scale - 1, y, 2, barHeight - 1),
        text(left + Math.max(value, target) * scale + 5, y + 10, `${rounded(value)}×`),
      ];
    }),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width.toFixed()} ${height.toFixed()}" font-family="sans-serif" font-size="12">`,
    box(0, 0, width, height, 'white'),
    text(left, 18, 'Times as fast as ozz-animation'),
    ...legend,
    box(markAt, 30, 2, 12),
    text(markAt + 7, 40, 'Target'),
    ...marks,
    '</svg>\n',
  ].join('\n');
}
