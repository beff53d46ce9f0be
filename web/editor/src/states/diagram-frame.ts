import type { Point, Size } from '../canvas';
import type { Pair } from './graph';

const MARGIN = { side: 48, top: 40, bottom: 40 };

/** A round step of which `span` holds about `count`. */
function roundStep(span: number, count: number): number {
  const power = 10 ** Math.floor(Math.log10(span / count));
  return power * ([1, 2, 5].find((factor) => power * factor >= span / count) ?? 10);
}

export type Frame = ReturnType<typeof frameFor>;

/** Lays a tree's places into a window. In 1D the height stands for the weight, from 0 to 1. */
export function frameFor(places: readonly Pair[], { width, height }: Size, flat: boolean) {
  const extent = (axis: 0 | 1): Pair => {
    const all = [...places.map((place) => place[axis]), ...(flat && places.length > 0 ? [] : [0])];
    const [low, high] = [Math.min(...all), Math.max(...all)];
    return high > low ? [low, high] : [low - 1, high + 1];
  };
  const [[left, right], [bottom, top]] = [extent(0), flat ? [0, 1] : extent(1)];
  const room = { x: Math.max(1, width - 2 * MARGIN.side), y: Math.max(1, height - MARGIN.top - MARGIN.bottom) };
  const fit = { x: room.x / (right - left), y: room.y / (top - bottom) };
  // Directions keep their angles, unless the axes are in quite different units.
  const isEven = !flat && Math.max((right - left) / (top - bottom), (top - bottom) / (right - left)) < 8;
  const scale = isEven ? { x: Math.min(fit.x, fit.y), y: Math.min(fit.x, fit.y) } : fit;
  const origin = {
    x: width / 2 - ((left + right) / 2) * scale.x,
    y: MARGIN.top + room.y / 2 + ((bottom + top) / 2) * scale.y,
  };
  const toValue = ({ x, y }: Point): Pair => [(x - origin.x) / scale.x, (origin.y - y) / scale.y];
  const [low, high] = [toValue({ x: 0, y: height }), toValue({ x: width, y: 0 })];
  const stepOf = (axis: 0 | 1, pixels: number) => roundStep(pixels / (axis === 0 ? scale.x : scale.y), 1);
  const rounded = (value: number, step: number) => Number((Math.round(value / step) * step).toPrecision(8));
  return {
    width,
    height,
    low,
    high,
    toScreen: ([x, y]: Pair): Point => ({ x: origin.x + x * scale.x, y: origin.y - y * scale.y }),
    /** To no more digits than a pointer can mean. */
    toValue: (point: Point) => toValue(point).map((value, axis) => rounded(value, stepOf(axis as 0 | 1, 1.5))) as Pair,
    /** A key's step along each axis. */
    stepped: (from: Pair, by: Pair) =>
      from.map((value, axis) => {
        const step = stepOf(axis as 0 | 1, 6);
        return by[axis] === 0 ? value : rounded(value + by[axis] * step, step);
      }) as Pair,
    ticks(axis: 0 | 1): number[] {
      const step = stepOf(axis, 56);
      const [first, last] = [Math.ceil(low[axis] / step), Math.floor(high[axis] / step)];
      return Array.from({ length: Math.min(200, last - first + 1) }, (_, index) =>
        rounded((first + index) * step, step),
      );
    },
  };
}
