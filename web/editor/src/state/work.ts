import { signal } from '@preact/signals';
import type { Command, Progress, Report, WorkOptions } from '@sinew-animation/sinew/studio';
import { retireErrors, tell, toNotice, wasCancelled } from './messages';
import { awaitedFile, studio } from './studio';

export interface Work {
  label: string;
  progress?: Progress;
  controller: AbortController;
}

/** What is under way, the oldest first. */
export const work = signal<readonly Work[]>([]);

export function tellFailure(error: unknown): void {
  const file = awaitedFile(error);
  if (file === undefined) tell([toNotice(error)], 'danger');
  else tell(`${file} is still on its way. Try again when it has arrived.`);
}

/** Runs a job with progress and Cancel on show. If it fails, the user is told and this gives null. */
export async function attempt<T>(label: string, job: (options: WorkOptions) => Promise<T>): Promise<T | null> {
  const controller = new AbortController();
  const onProgress = (progress: Progress) => {
    work.value = work.value.map((other) => (other.controller === controller ? { ...other, progress } : other));
  };
  work.value = [...work.value, { label, controller }];
  try {
    return await job({ signal: controller.signal, onProgress });
  } catch (error) {
    if (wasCancelled(error)) tell('Cancelled. Nothing has changed.');
    else tellFailure(error);
    return null;
  } finally {
    work.value = work.value.filter((other) => other.controller !== controller);
  }
}

/** Makes an edit, as one undo step, and shows its warnings. Gives null if it was refused. */
export async function run(command: Command | readonly Command[], label = 'Working'): Promise<Report | null> {
  const report = await attempt(label, (options) => studio.apply(command, options));
  if (report) retireErrors();
  if (report?.errors.length) tell(report.errors, 'danger');
  if (report?.warnings.length) tell(report.warnings, 'warning');
  return report;
}
