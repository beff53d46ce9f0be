import { Bone, Focus, Move, Play, Rotate3d, Square } from 'lucide-preact';
import { Vector3 } from 'three';
import type { Viewer } from '../../../drawing';
import { Button, Divider, IconButton, MenuButton, type MenuEntry } from '../kit';
import { bonesAreShown, toggleBones } from '../posing/state';
import { jointInWords } from '../skeleton/names';
import { scene, selectedObject, useShortcut } from '../state';
import { frameSelection, lookFrom } from './framing';
import { possessed, togglePlay } from './play';
import { brush, placingMarker, skeletonView } from './rig-tools';
import { running, tool } from './state';

const SIDES = [
  { label: 'Front', keys: '1', from: new Vector3(0, 0, 1) },
  { label: 'Side', keys: '3', from: new Vector3(1, 0, 0) },
  { label: 'Top', keys: '7', from: new Vector3(0, 1, 0.001) },
];

export function viewMenu(view: Viewer): MenuEntry[] {
  return [
    { label: 'Frame selection', keys: 'F', onPick: () => frameSelection(view) },
    { label: 'Frame all', keys: 'Shift+F', onPick: () => void view.focus() },
    'divider',
    ...SIDES.map(({ label, keys, from }) => ({ label, keys, onPick: () => lookFrom(view, from) })),
  ];
}

function Tools({ view }: { view: Viewer }) {
  const [move, rotate] = [() => (tool.value = 'move'), () => (tool.value = 'rotate')];
  // The Skeleton panel has tools of its own.
  const disabled = skeletonView.value !== null;
  const canPose = Boolean(selectedObject.value?.model) && !disabled;
  useShortcut('W', 'Move tool', move);
  useShortcut('E', 'Rotate tool', rotate);
  useShortcut('B', 'Show or hide bones', toggleBones, canPose);
  useShortcut('F', 'Frame the selection', () => frameSelection(view));
  useShortcut('Shift+F', 'Frame everything', () => void view.focus());
  for (const { label, keys, from } of SIDES) useShortcut(keys, `${label} view`, () => lookFrom(view, from));
  return (
    <div class="floating tools row" role="group" aria-label="Tools">
      <IconButton
        icon={Move}
        label="Move"
        keys="W"
        pressed={tool.value === 'move'}
        disabled={disabled}
        onClick={move}
      />
      <IconButton
        icon={Rotate3d}
        label="Rotate"
        keys="E"
        pressed={tool.value === 'rotate'}
        disabled={disabled}
        onClick={rotate}
      />
      <Divider />
      <Button
        look="quiet"
        icon={Bone}
        title="Show the selected character's bones, to pose them (B)"
        pressed={bonesAreShown.value}
        disabled={!canPose}
        onClick={toggleBones}
      >
        Bones
      </Button>
      <MenuButton quiet icon={Focus} label="View" items={() => viewMenu(view)} />
    </div>
  );
}

function hint(): string {
  if (running.value && possessed.value)
    return 'W A S D or stick: move · Shift: run · Space or gamepad A: jump · Esc: stop';
  if (running.value) return 'The scene is running · Esc: stop';
  if (placingMarker.value) return `Click the model to place the marker: ${jointInWords(placingMarker.value)}`;
  if (skeletonView.value?.heat && brush.value)
    return `Drag on the model to ${brush.value.erase ? 'erase' : 'paint'} · Hold Ctrl for the opposite`;
  return '';
}

/** The buttons and hints that float over the picture. */
export function Controls({ view }: { view: Viewer }) {
  useShortcut('P', 'Play', togglePlay);
  useShortcut('Escape', 'Stop playing', togglePlay, running.value);
  return (
    <>
      {!running.value && <Tools view={view} />}
      <Button
        class="play"
        look={running.value ? 'plain' : 'primary'}
        icon={running.value ? Square : Play}
        title={running.value ? 'Stop, and put everything back (Esc)' : 'Run the scene, and steer the character (P)'}
        onClick={togglePlay}
      >
        {running.value ? 'Stop' : 'Play'}
      </Button>
      {hint() && <p class="floating hint">{hint()}</p>}
      {Object.keys(scene.value.objects).length === 0 && (
        <p class="invitation">Drop a model here, or add one from Assets</p>
      )}
    </>
  );
}
