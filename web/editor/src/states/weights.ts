import type { Question } from '@sinew-animation/sinew/studio';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ask, tellFailure } from '../state';
import type { Context } from './context';
import type { Tree } from './graph';
import { valueOf } from './live';

/** For a question that changes all through a drag: one is under way at a time, and the last answer stays. */
export function useLatestAnswer<T>(question: Question): T | undefined {
  const key = JSON.stringify(question);
  const [last, setLast] = useState<{ key: string; value?: T }>();
  const isAsking = useRef(false);
  useEffect(() => {
    if (isAsking.current || last?.key === key) return;
    isAsking.current = true;
    void ask<T>(question)
      .catch((error: unknown) => void tellFailure(error))
      .then((value) => {
        isAsking.current = false;
        setLast({ key, value });
      });
  }, [key, last]);
  return last?.value;
}

/** The weights of each tree's children at the parameters' present values. */
export function useWeights(context: Context, trees: readonly Tree[]): readonly (readonly number[] | undefined)[] {
  const blends = trees.map(({ type, places, normalise, parameter, parameterY, children }) => {
    const names = type === 'direct' ? children.map((child) => child.parameter) : [parameter, parameterY];
    return { type, places, normalise, input: names.map((name) => valueOf(context.parameter(name))) };
  });
  return useLatestAnswer<{ weights: number[][] }>({ question: 'blend_weights', blends })?.weights ?? [];
}

export const percent = (weight = 0): string => `${Math.round(weight * 100)}%`;

const COLOURS = [
  [111, 177, 255],
  [95, 207, 148],
  [240, 195, 90],
  [197, 146, 255],
  [88, 214, 222],
  [255, 143, 194],
  [181, 214, 92],
  [150, 160, 255],
  [222, 170, 132],
];

export const channelsOf = (child: number): number[] => COLOURS[child % COLOURS.length];
export const colourOf = (child: number): string => `rgb(${channelsOf(child).join(' ')})`;
