// What the editor tells: a line in the dock's header, which covers nothing, and a list that opens from it.
import { computed, effect, signal } from '@preact/signals';
import { X } from 'lucide-preact';
import { type ComponentChildren, createPortal } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { Button, countOf, IconButton, Notice, NoticeText, Spinner, TONE_ICONS } from '../kit';
import { dialogs, dismiss, headline, type Message, messages, useShortcut, work, type Work } from '../state';
import './messages.css';

const PATIENCE_MS = 350;

const listIsOpen = signal(false);
const newestError = computed(() => messages.value.findLast(({ tone }) => tone === 'danger'));

effect(() => {
  if (messages.value.length === 0) listIsOpen.value = false;
});

/** All outside a dialog is out of reach, so these move into an open one. */
function WithinReach({ children }: { children: ComponentChildren }) {
  const [dialog, setDialog] = useState<Element | null>(null);
  useLayoutEffect(
    () => setDialog([...document.querySelectorAll('.dialog')].at(-1) ?? null),
    [dialogs.value, messages.value, headline.value, work.value],
  );
  return dialog ? createPortal(children, dialog) : <>{children}</>;
}

function Progress({ label, progress, controller }: Work) {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = setTimeout(() => setSlow(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [controller]);
  return (
    <div class="progress row" role="status" aria-label="Progress" aria-busy hidden={!slow}>
      <Spinner />
      <span class="clipped">{progress?.doing ? `${label}: ${progress.doing}` : `${label}…`}</span>
      {progress && progress.total > 0 && <progress max={progress.total} value={progress.done} aria-label={label} />}
      <Button onClick={() => controller.abort()}>Cancel</Button>
    </div>
  );
}

function Headline({ message: { tone, notices } }: { message: Message }) {
  const Icon = TONE_ICONS[tone];
  // The count beside it has a warning's sign, and the list has the file and the remedy.
  return (
    <div
      class={`headline row ${tone}`}
      title={notices[0].cause}
      onClick={() => tone === 'warning' && (listIsOpen.value = true)}
    >
      {tone !== 'warning' && <Icon aria-hidden />}
      <NoticeText notice={{ ...notices[0], file: '', place: '', remedy: '' }} />
    </div>
  );
}

function Tally() {
  const count = (tone: Message['tone']) =>
    messages.value.flatMap((one) => (one.tone === tone ? one.notices : [])).length;
  const [errors, warnings] = [count('danger'), count('warning')];
  const tone = errors > 0 ? 'danger' : 'warning';
  return (
    <Button
      look="quiet"
      class={`message-tally ${tone}-tone`}
      icon={TONE_ICONS[tone]}
      aria-expanded={listIsOpen.value}
      onClick={() => (listIsOpen.value = !listIsOpen.value)}
    >
      {[errors && countOf(errors, 'error'), warnings && countOf(warnings, 'warning')].filter(Boolean).join(', ')}
    </Button>
  );
}

/** Work that is under way, the latest message, and the count of those that are kept. */
export function StatusLine() {
  return (
    <WithinReach>
      <div class="status-line row">
        {work.value.length > 0 && <Progress {...work.value[0]} />}
        <div class="row" role="status" aria-label="Latest message">
          {headline.value && <Headline message={headline.value} />}
        </div>
        {messages.value.length > 0 && <Tally />}
      </div>
    </WithinReach>
  );
}

function Card({ message }: { message: Message }) {
  return (
    <div class="message" role={message.tone === 'danger' ? 'alert' : undefined}>
      <Notice tone={message.tone}>
        <div class="stack">
          {message.notices.map((notice, index) => (
            <NoticeText key={index} notice={notice} />
          ))}
        </div>
      </Notice>
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(message)} />
    </div>
  );
}

function List() {
  useShortcut('Escape', 'Close the list of messages', () => (listIsOpen.value = false));
  return (
    <section class="messages whole" aria-label="Messages">
      <header class="row">
        <h2 class="grow">Messages</h2>
        <Button look="quiet" onClick={() => messages.value.forEach(dismiss)}>
          Clear all
        </Button>
        <IconButton icon={X} label="Close the list" onClick={() => (listIsOpen.value = false)} />
      </header>
      <div class="stack scroll" tabIndex={0}>
        {messages.value.toReversed().map((message) => (
          <Card key={message} message={message} />
        ))}
      </div>
    </section>
  );
}

/** The list once it is asked for, and until then only the newest error. */
export function Messages() {
  const error = newestError.value;
  return (
    <WithinReach>
      {listIsOpen.value ? (
        <List />
      ) : (
        error && (
          <div class="messages">
            <div class="scroll">
              <Card key={error} message={error} />
            </div>
          </div>
        )
      )}
    </WithinReach>
  );
}
