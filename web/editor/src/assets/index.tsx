import { signal } from '@preact/signals';
import { Plus, SearchX } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { addToExplorer, addToScene, applyTo } from '../explorer/actions';
import { Listbox } from '../explorer/listbox';
import { byName, matches } from '../explorer/objects';
import { Badge, Button, countOf, Empty, type Option, SearchField, Segmented, Select, Spinner, Toolbar } from '../kit';
import './assets.css';
import { AvatarControls, Avatars } from './avatars';
import { Card, chosenCard } from './card';
import { PackState, TransferFailure } from './pack-state';
import { type Stock, useStock } from './packs';

type Tab = 'characters' | 'motion' | 'avatars';

const TABS: Option<Tab>[] = [
  { value: 'characters', label: 'Characters' },
  { value: 'motion', label: 'Motion' },
  { value: 'avatars', label: 'Avatars' },
];

const tab = signal<Tab>('characters');

function Group({ title, pack, items }: Stock) {
  const licences = new Set(pack?.sources.map(({ licence }) => licence || 'No licence stated') ?? ['CC0-1.0']);
  return (
    <section class="asset-group" aria-label={title}>
      <header class="row">
        <h3 class="clipped" title={pack?.description}>
          {title}
        </h3>
        <span class="muted">{countOf(items.length, items[0].kind === 'clip' ? 'clip' : 'character')}</span>
        <Badge>{[...licences].join(', ')}</Badge>
        {pack && <PackState pack={pack} />}
      </header>
      {pack && <TransferFailure name={pack.name} />}
      <Listbox label={title} class="asset-grid">
        {items.map((item) => (
          <Card key={item.file} id={item.file} item={item} />
        ))}
      </Listbox>
    </section>
  );
}

function Shelves({ stock, search, category }: { stock: Stock[]; search: string; category: string }) {
  const found = stock
    .map((group) => ({
      ...group,
      items: group.items.filter(
        (item) => (!category || item.category === category) && matches(search, `${item.name} ${item.category}`),
      ),
    }))
    .filter(({ items }) => items.length > 0);
  if (stock.length === 0) return <Spinner />;
  if (found.length === 0) return <Empty icon={SearchX} title="Nothing matches" />;
  return (
    <div class="asset-shelves">
      {found.map((group) => (
        <Group key={group.title} {...group} />
      ))}
    </div>
  );
}

function CardButtons() {
  const item = chosenCard.value?.item;
  const isMotion = tab.value === 'motion';
  return (
    <>
      <Button disabled={!item} onClick={() => item && addToExplorer(item)}>
        Add to Explorer
      </Button>
      <Button
        look={item ? 'primary' : 'plain'}
        icon={isMotion ? undefined : Plus}
        disabled={!item}
        onClick={() => item && (isMotion ? applyTo(item) : addToScene(item))}
      >
        {isMotion ? 'Apply to…' : 'Add to scene'}
      </Button>
    </>
  );
}

export function AssetBrowser() {
  const [search, setSearch] = useState('');
  const [category, setCategory] = useState('');
  const stock = useStock(tab.value === 'motion' ? 'clip' : 'model');
  const categories = [...new Set(stock.flatMap(({ items }) => items.map((item) => item.category)))].sort(byName);
  const changeTab = (next: Tab) => {
    tab.value = next;
    chosenCard.value = null;
    setSearch('');
    setCategory('');
  };
  return (
    <div class="assets fill">
      <Toolbar label="Asset Browser">
        <Segmented label="Assets" value={tab.value} options={TABS} onChange={changeTab} />
        <SearchField label="Search" value={search} onChange={setSearch} />
        {tab.value === 'motion' && (
          <Select
            label="Category"
            value={category}
            options={categories.map((value) => ({ value, label: value || 'All kinds' }))}
            onChange={setCategory}
          />
        )}
        {tab.value === 'avatars' && <AvatarControls />}
        <span class="grow" />
        <CardButtons />
      </Toolbar>
      <div key={tab.value} class="grow scroll asset-area">
        {tab.value === 'avatars' ? <Avatars search={search} /> : <Shelves {...{ stock, search, category }} />}
      </div>
    </div>
  );
}
