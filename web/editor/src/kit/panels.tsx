import {
  ChevronRight,
  CircleAlert,
  CircleCheck,
  Info,
  LoaderCircle,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import './panels.css';

interface Parent {
  children?: ComponentChildren;
}

/** The title bar of a panel, with its buttons. */
export function PanelHeader({ title, children }: Parent & { title: string }) {
  return (
    <header class="panel-header row">
      <h2 class="grow clipped">{title}</h2>
      {children}
    </header>
  );
}

/** A part of a panel that folds. What is folded is not drawn, so it asks no questions. */
export function Section({
  title,
  actions,
  folded = false,
  children,
}: Parent & { title: string; actions?: ComponentChildren; folded?: boolean }) {
  const [open, setOpen] = useState(!folded);
  return (
    <section class="section" aria-label={title}>
      <header class="row">
        <button type="button" class="row grow" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight aria-hidden />
          <span class="clipped">{title}</span>
        </button>
        {actions}
      </header>
      {open && <div class="stack">{children}</div>}
    </section>
  );
}

export type Tone = 'info' | 'good' | 'warning' | 'danger';

export function Badge({ tone, title, children }: Parent & { tone?: Tone | 'accent'; title?: string }) {
  return (
    <span class={`badge ${tone ?? ''}`} title={title}>
      {children}
    </span>
  );
}

export const TONE_ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Notice({ tone = 'info', children }: Parent & { tone?: Tone }) {
  const Icon = TONE_ICONS[tone];
  return (
    <div class={`notice ${tone}`}>
      <Icon aria-hidden />
      <div class="grow">{children}</div>
    </div>
  );
}

/** What a panel shows when it has nothing: why, and what to do. */
export function Empty({ icon: Icon, title, children }: Parent & { icon?: LucideIcon; title: string }) {
  return (
    <div class="empty">
      {Icon && <Icon aria-hidden />}
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Spinner({ label = 'Working' }: { label?: string }) {
  return <LoaderCircle class="spinner" role="img" aria-label={label} />;
}

/** An address from a file. It is a link only if it leads to a web page. */
export function SafeLink({ address, children }: Parent & { address: string }) {
  if (!/^https?:\/\/\S+$/i.test(address)) return <span>{children ?? address}</span>;
  return (
    <a href={address} title={address} target="_blank" rel="noopener noreferrer">
      {children ?? address}
    </a>
  );
}
