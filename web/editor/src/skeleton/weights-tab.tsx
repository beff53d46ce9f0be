import type { Hold, Rotation } from '@sinew-animation/sinew/studio';
import { Brush, Eraser, MousePointer2 } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { Button, Checkbox, countOf, Field, type Option, Segmented, Slider } from '../kit';
import { ask, pickedBone, scene } from '../state';
import { brush } from '../viewport/rig-tools';
import type { BoneFacts, TabProps } from './answers';
import { BoneTree } from './bone-tree';
import { MirrorButtons } from './bones-tab';
import { runAndTell } from './edits';
import { withoutNamespace } from './names';
import { useSkeletonView } from './view';

type Tool = 'pick' | 'paint' | 'erase';

const TOOLS: Option<Tool>[] = [
  { value: 'pick', label: 'Pick', icon: MousePointer2, title: 'A click picks a bone' },
  { value: 'paint', label: 'Paint', icon: Brush, title: 'A stroke on the model gives the picked bone weight' },
  { value: 'erase', label: 'Erase', icon: Eraser, title: 'A stroke hands its weight to the other bones' },
];

function BrushControls({ size, enabled }: { size: number; enabled: boolean }) {
  const [tool, setTool] = useState<Tool>('pick');
  // In hundredths of the model, so that one range suits a mouse and a giant.
  const [radius, setRadius] = useState(4);
  const [strength, setStrength] = useState(0.5);
  const painting = enabled && tool !== 'pick';
  useEffect(() => {
    brush.value = painting ? { radius: (radius * size) / 100, strength, erase: tool === 'erase' } : null;
    return () => void (brush.value = null);
  }, [painting, tool, radius, strength, size]);
  return (
    <>
      <Segmented label="Brush" value={enabled ? tool : 'pick'} options={TOOLS} disabled={!enabled} onChange={setTool} />
      <Field label="Radius" hint="In percent of the model’s size">
        <Slider
          label="Radius"
          value={radius}
          min={0.5}
          max={20}
          step={0.5}
          disabled={!painting}
          onInput={setRadius}
          onChange={setRadius}
        />
      </Field>
      <Field label="Strength">
        <Slider label="Strength" value={strength} min={0.05} step={0.05} disabled={!painting} onChange={setStrength} />
      </Field>
    </>
  );
}

/** The rest pose with one bone bent. The last stays until the next is known, so that a drag does not flicker. */
function useTestPose(object: string, node: number | undefined, degrees: number): Hold {
  const [bent, setBent] = useState<{ node: number; rotation: Rotation }>();
  useEffect(() => {
    if (node === undefined || degrees === 0) return setBent(undefined);
    let wanted = true;
    ask<Rotation>({ question: 'test_pose', object, bone: `#${node}`, degrees }).then(
      (rotation) => wanted && setBent({ node, rotation }),
      () => wanted && setBent(undefined),
    );
    return () => void (wanted = false);
  }, [object, node, degrees]);
  return { turns: bent && bent.node === node ? [{ ...bent, replace: true }] : [] };
}

function HeatLegend({ bone }: { bone?: BoneFacts }) {
  if (!bone) return <p class="muted">Pick a bone to see and paint its weights.</p>;
  return (
    <p class="row">
      <strong class="clipped">{withoutNamespace(bone.name)}</strong>
      <span class="muted grow clipped">{countOf(bone.vertices, 'vertex', 'vertices')}</span>
      <span class="row muted heat-legend" role="img" aria-label="Blue is no weight, and red is all">
        0<span />1
      </span>
    </p>
  );
}

export function WeightsTab({ object, skeleton }: TabProps) {
  const bone = skeleton.bones.find(({ node }) => node === pickedBone.value);
  const [degrees, setDegrees] = useState(0);
  const [animated, setAnimated] = useState(false);
  const { playing, graph } = scene.value.objects[object] ?? {};
  const canPlay = playing !== undefined || graph !== undefined;
  const plays = animated && canPlay;
  const testPose = useTestPose(object, bone?.node, degrees);
  useSkeletonView(object, plays ? null : testPose, true);
  const edit = (command: 'auto_weights' | 'smooth_weights' | 'normalise_weights', label: string) => () =>
    void runAndTell({ command, object }, label);
  return (
    <>
      <BoneTree
        bones={skeleton.bones}
        note={({ vertices }) => vertices > 0 && <span class="muted figures">{vertices}</span>}
      />
      <div class="stack skeleton-footer">
        <HeatLegend bone={bone} />
        <BrushControls size={skeleton.size} enabled={bone !== undefined && skeleton.skinned} />
        <Field label="Test pose" hint="Bends the picked bone, in degrees, on this screen only">
          <Slider
            label="Test pose"
            value={degrees}
            min={-120}
            max={120}
            step={5}
            disabled={!bone || plays}
            onInput={setDegrees}
            onChange={setDegrees}
          />
        </Field>
        <Checkbox label="Show the animation" value={plays} disabled={!canPlay} onChange={setAnimated} />
      </div>
      <footer class="stack skeleton-footer">
        <div class="row">
          <Button class="grow" title="Weights every mesh anew" onClick={edit('auto_weights', 'Finding weights')}>
            Automatic
          </Button>
          <Button
            class="grow"
            title="Blurs all weights along the surface"
            onClick={edit('smooth_weights', 'Smoothing weights')}
          >
            Smooth
          </Button>
          <Button
            class="grow"
            title="Keeps each vertex’s four largest"
            onClick={edit('normalise_weights', 'Normalising weights')}
          >
            Normalise
          </Button>
        </div>
        <MirrorButtons object={object} command="mirror_weights" />
      </footer>
    </>
  );
}
