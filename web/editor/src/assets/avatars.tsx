// The Open Source Avatars registry. Nothing is fetched until the user asks.
import { signal } from '@preact/signals';
import type { Notice as LibraryNotice } from '@sinew-animation/sinew/studio';
import { Globe, RotateCw } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Listbox } from '../explorer/listbox';
import { matches } from '../explorer/objects';
import { Badge, Button, Checkbox, countOf, Empty, IconButton, NoticeText, Spinner, TextField } from '../kit';
import { attempt, studio, tell } from '../state';
import { Card, chosenCard } from './card';
import { TransferFailure } from './pack-state';
import { transfer, transfers } from './packs';

interface Avatar {
  id: string;
  name: string;
  collection: string;
  licence: string;
  thumbnail: string;
}

interface Listing {
  avatars: Avatar[];
  warnings: LibraryNotice[];
}

const TRANSFER = 'avatars';
const PAGE = 120;

const registry = signal('');
const includeCcBy = signal(false);
const listing = signal<Listing | null>(null);

const query = () => ({ registry: registry.value.trim(), include_cc_by: includeCcBy.value });

function isLoading(): boolean {
  const state = transfers.value.get(TRANSFER);
  return Boolean(state && !state.error);
}

async function load(refresh = false): Promise<void> {
  chosenCard.value = null;
  listing.value = await transfer<Listing>(TRANSFER, 'Fetching the avatars', {
    question: 'avatars',
    ...query(),
    refresh,
  });
}

async function download({ id, name }: Avatar): Promise<string | null> {
  const added = await attempt(`Downloading ${name}`, (options) =>
    studio.ask<{ name: string; warnings: LibraryNotice[] }>(
      { question: 'add_avatar', ...query(), avatar: id },
      options,
    ),
  );
  // The registry's own were told with the list, and importing tells of the licence.
  const fresh = added?.warnings.filter(({ file, cause }) => file === name && !cause.startsWith('the licence of '));
  if (fresh?.length) tell(fresh, 'warning');
  return added?.name ?? null;
}

export function AvatarControls() {
  const include = (on: boolean) => {
    includeCcBy.value = on;
    if (listing.value) void load();
  };
  return (
    <>
      <Checkbox label="Include CC-BY" value={includeCcBy.value} disabled={isLoading()} onChange={include} />
      {listing.value && (
        <IconButton icon={RotateCw} label="Fetch the list again" disabled={isLoading()} onClick={() => load(true)} />
      )}
    </>
  );
}

function Invitation() {
  const failed = transfers.value.get(TRANSFER)?.error;
  return (
    <Empty title="Open Source Avatars">
      {failed ? (
        <TransferFailure name={TRANSFER} />
      ) : (
        <p>Free VRM avatars. The list, its pictures and the avatars come from other people's servers.</p>
      )}
      <div class="row avatar-registry">
        <TextField
          label="Registry"
          placeholder="Another registry's address (optional)"
          value={registry.value}
          onChange={(address) => (registry.value = address)}
        />
        <Button look="primary" icon={failed ? RotateCw : Globe} onClick={() => load()}>
          {failed ? 'Try again' : 'Show avatars'}
        </Button>
      </div>
    </Empty>
  );
}

function Collection({ name, avatars }: { name: string; avatars: Avatar[] }) {
  const [shown, setShown] = useState(PAGE);
  const { licence } = avatars[0];
  return (
    <section class="asset-group" aria-label={name}>
      <header class="row">
        <h3 class="clipped">{name}</h3>
        <span class="muted">{countOf(avatars.length, 'avatar')}</span>
        <Badge tone={licence.startsWith('CC0') ? undefined : 'warning'}>{licence}</Badge>
      </header>
      <Listbox label={name} class="asset-grid">
        {avatars.slice(0, shown).map((avatar) => (
          <Card
            key={avatar.id}
            id={avatar.id}
            item={{ kind: 'model', name: avatar.name, file: () => download(avatar) }}
            address={avatar.thumbnail}
          />
        ))}
      </Listbox>
      {avatars.length > shown && <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>}
    </section>
  );
}

export function Avatars({ search }: { search: string }) {
  if (!listing.value) {
    if (!isLoading()) return <Invitation />;
    return (
      <Empty title="Fetching the avatars…">
        <Spinner />
      </Empty>
    );
  }
  const { avatars, warnings } = listing.value;
  const found = avatars.filter(({ name, collection }) => matches(search, `${name} ${collection}`));
  const collections = [...new Set(found.map(({ collection }) => collection))];
  return (
    <>
      {found.length === 0 && <p class="muted">No avatar matches.</p>}
      {collections.map((name) => (
        <Collection key={name} name={name} avatars={found.filter(({ collection }) => collection === name)} />
      ))}
      <footer class="stack muted asset-notes">
        {warnings.map((warning, index) => (
          <NoticeText key={index} notice={{ ...warning, file: '' }} />
        ))}
        <Button onClick={() => (listing.value = null)}>Use another registry</Button>
      </footer>
    </>
  );
}
