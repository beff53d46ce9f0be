import type { Notice, Question } from '@sinew-animation/sinew/studio';
import { useEffect, useState } from 'preact/hooks';
import { toNotice } from './messages';
import { arrivals, awaitedFile, scene, studio } from './studio';

export function ask<T>(question: Question): Promise<T> {
  return studio.ask<T>(question);
}

export interface Answer<T> {
  /** While the same question is asked again, this is the last answer, so that a panel does not blink. */
  value?: T;
  error?: Notice;
  /** The name of a file that the answer needs, and that is still on its way. That is no error. */
  awaited?: string;
  loading: boolean;
}

export type Failure = Pick<Answer<never>, 'error' | 'awaited'>;

export function failureOf(error: unknown): Failure {
  const awaited = awaitedFile(error);
  return awaited === undefined ? { error: toNotice(error) } : { awaited };
}

function whatItRestsOn(question: Question | null): unknown[] {
  if (!question) return [null];
  const object = typeof question.object === 'string' ? scene.value.objects[question.object] : undefined;
  return [object ?? scene.value];
}

/**
 * The library's answer, kept fresh. It is asked again when a file arrives, when the question changes, or when
 * `restsOn` does: by default the object that the question names, or else the document. Null asks nothing.
 */
export function useAnswer<T>(question: Question | null, restsOn = whatItRestsOn(question)): Answer<T> {
  const key = JSON.stringify(question);
  const [last, setLast] = useState<({ key: string; restsOn: unknown[]; value?: T } & Failure) | null>(null);
  useEffect(() => {
    if (!question) return;
    let wanted = true;
    ask<T>(question).then(
      (value) => wanted && setLast({ key, restsOn, value }),
      (error: unknown) => wanted && setLast({ key, restsOn, ...failureOf(error) }),
    );
    return () => void (wanted = false);
  }, [key, arrivals.value, ...restsOn]);
  if (last?.key !== key) return { loading: question !== null };
  const { value, error, awaited } = last;
  return { value, error, awaited, loading: restsOn.some((part, index) => part !== last.restsOn[index]) };
}
