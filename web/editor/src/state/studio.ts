import { batch, computed, signal } from '@preact/signals';
import { type News, type SceneDocument, SinewError, type Studio } from '@sinew-animation/sinew/studio';
import { tell } from './messages';

/** The one scene of the page. It is set before anything is drawn. */
export let studio: Studio;

const EMPTY: SceneDocument = { format: 'tpscene', version: 1, settings: {}, files: {}, objects: {}, nodes: {} };

/** The document. An entry that has not changed stays the same object. */
export const scene = signal(EMPTY);
export const news = signal<News | null>(null);
export const connection = computed(() => news.value?.connection ?? 'alone');
/** A server's files come after the document that lists them. This counts up as they do. */
export const arrivals = signal(0);

/** The name of the file, if a call failed only because a server has yet to send that. */
export function awaitedFile(error: unknown): string | undefined {
  const isMissing = error instanceof SinewError && error.code === 'not_arrived';
  return isMissing && connection.peek() !== 'alone' ? error.file : undefined;
}

export function adoptStudio(started: Studio): void {
  studio = started;
  studio.onNews((latest) =>
    batch(() => {
      const [before, after] = [scene.peek().files, latest.document.files];
      if (latest.changed.files.some((hash) => hash in before && before[hash] === after[hash])) arrivals.value += 1;
      scene.value = latest.document;
      news.value = latest;
      if (latest.notices.length > 0) tell(latest.notices, 'warning');
    }),
  );
}
