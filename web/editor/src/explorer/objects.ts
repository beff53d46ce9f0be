import type { SceneObject } from '@sinew-animation/sinew/studio';
import type { Option } from '../kit';
import { scene } from '../state';

/** "Walk 2" comes before "Walk 10". */
export const byName = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' }).compare;

/** Whether the text has every word of the search. */
export function matches(search: string, text: string): boolean {
  const words = search.toLowerCase().split(/[\s_]+/);
  return words.every((word) => text.toLowerCase().includes(word));
}

export function objectsByName(): [string, SceneObject][] {
  return Object.entries(scene.value.objects).sort(([, a], [, b]) => byName(a.name, b.name));
}

export function modelledObjects(): Option<string>[] {
  return objectsByName().flatMap(([id, { name, model }]) => (model ? [{ value: id, label: name }] : []));
}

export function filesByName(kind: 'model' | 'clip') {
  const files = Object.entries(scene.value.files).filter(([, file]) => file.kind === kind);
  return files.sort(([, a], [, b]) => byName(withoutExtension(a.name), withoutExtension(b.name)));
}

export const clipNames = (object: SceneObject): string[] => Object.keys(object.clips ?? {}).sort(byName);

export function usersOf(hash: string): [string, SceneObject][] {
  return objectsByName().filter(
    ([, { model, clips = {} }]) => model === hash || Object.values(clips).some(({ file }) => file === hash),
  );
}

export const withoutExtension = (name: string): string => name.replace(/(?<=.)\.\w+$/, '');

export const sizeInWords = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

export const secondsInWords = (seconds: number): string => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
