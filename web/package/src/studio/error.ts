import type { Notice } from './types.js';

export type ErrorCode =
  | 'malformed_file'
  | 'unsupported'
  | 'limit_exceeded'
  | 'not_found'
  | 'mismatch'
  | 'invalid_argument'
  | 'input_output'
  | 'cancelled'
  | 'not_arrived'
  | 'crashed';

export interface Fault extends Notice {
  code: ErrorCode;
}

/** Work that was refused, cancelled or broken off. The scene is as it was. */
export class SinewError extends Error implements Fault {
  override readonly name = 'SinewError';
  readonly code: ErrorCode;
  readonly file: string;
  readonly place: string;
  override readonly cause: string;
  readonly remedy: string;

  constructor({ code, cause, file = '', place = '', remedy = '' }: Pick<Fault, 'code' | 'cause'> & Partial<Notice>) {
    super(`${[file, place, cause].filter(Boolean).join(': ')}.${remedy ? `\n${remedy}.` : ''}`);
    this.code = code;
    this.file = file;
    this.place = place;
    this.cause = cause;
    this.remedy = remedy;
  }
}

/** The error as plain data, which can go to another thread. */
export function faultOf({ code, file, place, cause, remedy }: Fault): Fault {
  return { code, file, place, cause, remedy };
}

export const cancelled = (): SinewError => new SinewError({ code: 'cancelled', cause: 'cancelled' });

export function tooLarge(file: string, bytes: number, mostBytes: number): SinewError {
  const cause = `it has ${bytes} bytes, and the limit on file size is ${mostBytes}`;
  return new SinewError({ code: 'limit_exceeded', file, cause, remedy: 'Split the file, or use the native program' });
}

/** The words of anything that was thrown, as a cause. */
export const causeOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
