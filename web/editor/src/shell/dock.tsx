import {
  ChevronDown,
  ChevronUp,
  Clapperboard,
  LibraryBig,
  Maximize2,
  Minimize2,
  Waypoints,
  Workflow,
} from 'lucide-preact';
import { AnimationWindow } from '../animation';
import { AssetBrowser } from '../assets';
import { FlowWindow } from '../flow';
import { IconButton, type Option, Tabs } from '../kit';
import { dockSize, type DockTab, dockTab, showDock } from '../state';
import { StatesWindow } from '../states';
import { Guard } from './guard';
import { StatusLine } from './messages';

export const DOCK_TABS: Option<DockTab>[] = [
  { value: 'assets', label: 'Assets', icon: LibraryBig },
  { value: 'animation', label: 'Animation', icon: Clapperboard },
  { value: 'states', label: 'States', icon: Waypoints },
  { value: 'flow', label: 'Flow', icon: Workflow },
];

const WINDOWS = { assets: AssetBrowser, animation: AnimationWindow, states: StatesWindow, flow: FlowWindow };

export function Dock() {
  const [size, tab] = [dockSize.value, dockTab.value];
  const Window = WINDOWS[tab];
  const toggle = (to: typeof size) => (dockSize.value = size === to ? 'open' : to);
  return (
    <section class="dock panel" aria-label="Dock">
      <header class="row">
        <Tabs label="Windows" value={tab} options={DOCK_TABS} onChange={showDock} />
        <span class="grow" />
        <StatusLine />
        <IconButton
          icon={size === 'full' ? Minimize2 : Maximize2}
          label={size === 'full' ? 'Restore the dock' : 'Enlarge the dock'}
          onClick={() => toggle('full')}
        />
        <IconButton
          icon={size === 'closed' ? ChevronUp : ChevronDown}
          label={size === 'closed' ? 'Show the dock' : 'Hide the dock'}
          onClick={() => toggle('closed')}
        />
      </header>
      {size !== 'closed' && (
        <div class="dock-window" role="tabpanel" aria-label={DOCK_TABS.find(({ value }) => value === tab)?.label}>
          <Guard key={tab}>
            <Window />
          </Guard>
        </div>
      )}
    </section>
  );
}
