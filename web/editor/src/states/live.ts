import { computed, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { ask, studio, tellFailure } from '../state';
import type { Parameter } from './graph';

interface GraphNow {
  /** None while the object plays anything but its graph. */
  layers: { state: string; phase: number; source?: string }[];
  values: Record<string, number>;
}

const POLL_MS = 100;
const NOTHING: GraphNow = { layers: [], values: {} };

export const now = signal(NOTHING);
// What was set by hand. It stands in for the scene's value until that has caught up, or if there is none.
const tried = signal<ReadonlyMap<string, { value: number; isFresh: boolean }>>(new Map());

/** Changes only when what `read` gives does, where `now` changes all the time. */
function steady<T>(read: () => T) {
  const text = computed(() => JSON.stringify(read()));
  return computed(() => JSON.parse(text.value) as T);
}

export const liveStates = steady(() => now.value.layers.map(({ state, source }) => ({ state, source })));
const liveValues = steady(() => Object.entries(now.value.values));

export function valueOf(parameter: Parameter | undefined): number {
  if (!parameter) return 0;
  const [own, live] = [tried.value.get(parameter.name), liveValues.value.find(([name]) => name === parameter.name)];
  return own?.isFresh ? own.value : (live?.[1] ?? own?.value ?? parameter.default);
}

/** Sets a parameter in the scene as it plays, for every peer. The document does not change. */
export function tryValue(object: string, { name, type }: Parameter, given: number): void {
  const value = type === 'number' ? given : Math.round(given);
  const entry = { value: type === 'trigger' ? 0 : value, isFresh: true };
  tried.value = new Map(tried.value).set(name, entry);
  setTimeout(() => {
    if (tried.value.get(name) === entry) tried.value = new Map(tried.value).set(name, { ...entry, isFresh: false });
  }, 4 * POLL_MS);
  if (!Object.hasOwn(now.value.values, name)) return;
  studio
    .input(type === 'trigger' ? { input: 'trigger', object, name } : { input: 'parameter', object, name, value })
    .catch(tellFailure);
}

/** Keeps `now` fresh for an object. */
export function useLive(object: string): void {
  useEffect(() => {
    let wanted = true;
    const poll = async () => {
      while (wanted) {
        // The object may have gone since it was last drawn.
        const answer = await ask<GraphNow>({ question: 'graph_now', object }).catch(() => NOTHING);
        if (wanted) now.value = answer;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    };
    void poll();
    return () => {
      wanted = false;
      now.value = NOTHING;
      tried.value = new Map();
    };
  }, [object]);
}
