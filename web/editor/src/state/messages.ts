import { signal } from '@preact/signals';
import { type Notice, SinewError } from '@sinew-animation/sinew/studio';
import type { Tone } from '../kit';

export interface Message {
  tone: Tone;
  notices: Notice[];
}

/** The warnings and errors that have not been dismissed, the oldest first. */
export const messages = signal<readonly Message[]>([]);
/** What the status line says for a while. An error is never there, since it must be read in full. */
export const headline = signal<Message | null>(null);

const MOST_KEPT = 20;
const SHORT_MS = 6000;
const LONG_MS = 12_000;

export function dismiss(message: Message): void {
  messages.value = messages.value.filter((other) => other !== message);
  if (headline.value === message) headline.value = null;
}

/** An error stays until it is dismissed, or a later edit has worked. */
export function retireErrors(): void {
  for (const message of messages.peek()) if (message.tone === 'danger') setTimeout(() => dismiss(message), SHORT_MS);
}

export function tell(what: string | Notice[], tone: Tone = 'info'): void {
  const notices = typeof what === 'string' ? [{ file: '', place: '', cause: what, remedy: '' }] : what;
  const message = { tone, notices };
  if (tone === 'warning' || tone === 'danger') {
    const others = messages.peek().filter((other) => JSON.stringify(other) !== JSON.stringify(message));
    messages.value = [...others, message].slice(-MOST_KEPT);
  }
  if (tone === 'danger') return;
  headline.value = message;
  setTimeout(() => headline.value === message && (headline.value = null), tone === 'warning' ? LONG_MS : SHORT_MS);
}

export function toNotice(error: unknown): Notice {
  if (error instanceof SinewError)
    return { file: error.file, place: error.place, cause: error.cause, remedy: error.remedy };
  return { file: '', place: '', cause: error instanceof Error ? error.message : String(error), remedy: '' };
}

export const wasCancelled = (error: unknown): boolean => error instanceof SinewError && error.code === 'cancelled';
