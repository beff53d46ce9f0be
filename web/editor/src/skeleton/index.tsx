import { signal } from '@preact/signals';
import { Bone, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Empty, IconButton, MenuButton, type MenuEntry, PanelHeader, Tabs, Unanswered } from '../kit';
import { pickedBone, selected, selectedObject, sidePanel, useAnswer } from '../state';
import type { Skeleton } from './answers';
import { AutoRig } from './auto-rig';
import { BonesTab } from './bones-tab';
import { openMakeVrm } from './dialogs';
import { runAndTell } from './edits';
import { MapTab } from './map-tab';
import './skeleton.css';
import { WeightsTab } from './weights-tab';

const TABS = [
  { value: 'map', label: 'Humanoid map', Tab: MapTab },
  { value: 'bones', label: 'Bones', Tab: BonesTab },
  { value: 'weights', label: 'Weights', Tab: WeightsTab },
] as const;

const openTab = signal<(typeof TABS)[number]['value']>('map');

function CloseButton() {
  return <IconButton icon={X} label="Close the skeleton" onClick={() => (sidePanel.value = 'inspector')} />;
}

function modelMenu(object: string, { humanoid, skinned }: Skeleton, rigAnew: () => void): MenuEntry[] {
  const disabled = !humanoid || !skinned;
  return [
    {
      label: 'Rest in a T-pose',
      disabled,
      onPick: () => void runAndTell({ command: 'make_tpose', object }, 'Making a T-pose'),
    },
    { label: 'Make a VRM…', disabled, onPick: () => openMakeVrm(object) },
    'divider',
    { label: 'Auto-rig anew…', onPick: rigAnew },
  ];
}

function ObjectSkeleton({ object }: { object: string }) {
  const { name, model, map } = selectedObject.value ?? {};
  const { value: skeleton, ...failure } = useAnswer<Skeleton>({ question: 'skeleton', object }, [
    model,
    JSON.stringify(map),
  ]);
  const [riggingAnew, setRiggingAnew] = useState(false);
  const hasBones = skeleton !== undefined && skeleton.bones.length > 0;
  const rigAnew = () => {
    pickedBone.value = null;
    setRiggingAnew(true);
  };
  const { label, Tab } = TABS.find(({ value }) => value === openTab.value) ?? TABS[0];
  return (
    <div class="fill skeleton-panel">
      <PanelHeader title={`Skeleton of ${name}`}>
        {hasBones && <MenuButton label="Model" items={() => modelMenu(object, skeleton, rigAnew)} />}
        <CloseButton />
      </PanelHeader>
      {!skeleton ? (
        <Unanswered {...failure} label="Reading the skeleton" />
      ) : riggingAnew || !hasBones ? (
        <AutoRig object={object} replace={hasBones} onDone={() => setRiggingAnew(false)} />
      ) : (
        <>
          <Tabs
            label="Skeleton tools"
            value={openTab.value}
            options={TABS}
            onChange={(value) => (openTab.value = value)}
          />
          <div class="fill grow" role="tabpanel" aria-label={label}>
            <Tab object={object} skeleton={skeleton} />
          </div>
        </>
      )}
    </div>
  );
}

export function SkeletonPanel() {
  const object = selected.value;
  if (object !== null && selectedObject.value?.model) return <ObjectSkeleton key={object} object={object} />;
  return (
    <div class="fill">
      <PanelHeader title="Skeleton">
        <CloseButton />
      </PanelHeader>
      <Empty icon={Bone} title="No model is selected">
        Select one to mend its map, bones and weights, or to rig it.
      </Empty>
    </div>
  );
}
