import type { SceneObject } from '@sinew-animation/sinew/studio';
import { Clapperboard } from 'lucide-preact';
import { openApplyClip } from '../apply';
import { Button, Empty, Unanswered } from '../kit';
import { selected, selectedObject, useAnswer } from '../state';
import './animation.css';
import type { Timeline } from './answers';
import { BottomBar, TopBar } from './bars';
import { ClipSettings } from './clip-settings';
import { openNewClip } from './dialogs';
import { TimelineView } from './timeline';

function NoClip({ id, object }: { id: string; object: SceneObject }) {
  const hasClips = Object.keys(object.clips ?? {}).length > 0;
  const title = hasClips ? (object.graph ? 'Its states are playing' : 'No clip is playing') : 'No clips yet';
  return (
    <Empty title={title}>
      {hasClips ? 'Choose a clip above to see its keys.' : 'Apply a ready-made clip, or key one of your own.'}
      <div class="row">
        <Button onClick={() => openApplyClip({ objects: [id] })}>Apply clip…</Button>
        <Button onClick={() => openNewClip(id)}>Start a clip…</Button>
      </div>
    </Empty>
  );
}

function ObjectAnimation({ id, object }: { id: string; object: SceneObject }) {
  const name = object.playing;
  const { file, own, fit } = object.clips?.[name ?? ''] ?? {};
  const { value: timeline, ...failure } = useAnswer<Timeline>(
    name === undefined ? null : { question: 'timeline', object: id, clip: name },
    [JSON.stringify([object.model, object.map, object.corrections, file, own, fit])],
  );
  const clip = name !== undefined && timeline ? { object: id, name, timeline } : null;
  return (
    <div class="animation-window">
      <div class="fill grow">
        <TopBar id={id} object={object} clip={clip} />
        {clip && <TimelineView key={name} object={object} clip={clip} />}
        {name === undefined && <NoClip id={id} object={object} />}
        {name !== undefined && !clip && <Unanswered {...failure} label="Reading the clip" />}
        <BottomBar id={id} object={object} clip={clip} />
      </div>
      {clip ? <ClipSettings object={object} clip={clip} /> : name !== undefined && <div class="clip-settings" />}
    </div>
  );
}

export function AnimationWindow() {
  const [id, object] = [selected.value, selectedObject.value];
  if (id !== null && object?.model) return <ObjectAnimation key={id} id={id} object={object} />;
  return (
    <Empty icon={Clapperboard} title="No character is selected">
      Select one to play, cut and key its clips.
    </Empty>
  );
}
