import type { Notice } from '@sinew-animation/sinew/studio';
import { NoticeText } from './notice-text';
import { Spinner } from './panels';

/** Stands in for what needs a file that a server has yet to send. */
export function Waiting({ file }: { file: string }) {
  return (
    <div class="row muted waiting" role="status">
      <Spinner label="Waiting" />
      <span class="clipped">Waiting for {file} to arrive…</span>
    </div>
  );
}

/** Fills a panel that has no answer to show: with the reason, or else a spinner. */
export function Unanswered({ error, awaited, label }: { error?: Notice; awaited?: string; label?: string }) {
  return (
    <div class="empty">
      {error ? <NoticeText notice={error} /> : awaited ? <Waiting file={awaited} /> : <Spinner label={label} />}
    </div>
  );
}
