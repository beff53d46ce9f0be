import { signal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';

export interface Shortcut {
  /** Such as "F", "Space", "Delete" or "Ctrl+Shift+Z". Ctrl also stands for the Command key. */
  keys: string;
  label: string;
  act: () => void;
}

/** Those that hold now. Of two with the same keys, the later acts. */
export const shortcuts = signal<readonly Shortcut[]>([]);
/** While this is set, as in Play mode, keys without Ctrl belong to the scene. */
export const keysTaken = signal(false);

/** Holds while the component is shown and `enabled`. Help lists it under `label`. */
export function useShortcut(keys: string, label: string, act: () => void, enabled = true): void {
  const latest = useRef(act);
  latest.current = act;
  useEffect(() => {
    if (!enabled) return;
    const shortcut = { keys, label, act: () => latest.current() };
    shortcuts.value = [...shortcuts.value, shortcut];
    return () => void (shortcuts.value = shortcuts.value.filter((other) => other !== shortcut));
  }, [keys, label, enabled]);
}

const KEY_NAMES: Record<string, string> = { ' ': 'Space', Backspace: 'Delete' };

function keysOf(event: KeyboardEvent): string {
  // A keyboard of another script has the Latin letters in their usual places.
  const letter = /^\p{L}$/u.test(event.key) && !/^[a-z]$/i.test(event.key) && /^Key(.)$/.exec(event.code)?.[1];
  const key = KEY_NAMES[event.key] ?? (letter || (event.key.length === 1 ? event.key.toUpperCase() : event.key));
  const shifted = event.shiftKey && /^\p{L}/u.test(key); // Shift is part of a sign such as "?".
  return [(event.ctrlKey || event.metaKey) && 'Ctrl', event.altKey && 'Alt', shifted && 'Shift', key]
    .filter(Boolean)
    .join('+');
}

function belongsToControl(target: EventTarget | null, keys: string): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest('dialog')) return true;
  if (keys === 'Ctrl+C' && getSelection()?.toString()) return true;
  if (target.matches('textarea, input:not([type=checkbox], [type=radio], [type=range])'))
    return !/^Ctrl\+[SO]$/.test(keys);
  if (target.matches('select')) return !keys.startsWith('Ctrl');
  if (target.matches('input')) return /^(Space|Arrow.*|Home|End)$/.test(keys);
  return target.matches('button, a') && /^(Space|Enter)$/.test(keys);
}

export function actOnKey(event: KeyboardEvent): void {
  const keys = keysOf(event);
  if (event.defaultPrevented || belongsToControl(event.target, keys)) return;
  if (keysTaken.value && !keys.startsWith('Ctrl') && keys !== 'Escape') return;
  const shortcut = shortcuts.value.findLast((one) => one.keys === keys);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.act();
}
