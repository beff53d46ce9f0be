import type { SceneObject } from '@sinew-animation/sinew/studio';
import { FolderOpen, Footprints, Plus, Waypoints } from 'lucide-preact';
import { CanvasWindow } from '../canvas';
import { Button, Empty, NoticeText, Unanswered } from '../kit';
import { selected, selectedObject, useAnswer } from '../state';
import { makeContext } from './context';
import { type GraphAnswer, namesOf } from './graph';
import { useLive } from './live';
import { MachineView } from './machine-view';
import { Sidebar } from './sidebar';
import './states.css';
import { TreeView } from './tree-view';
import { buildPreset, loadGraph, removeGraph, startEmpty } from './whole-graph';

interface Subject {
  id: string;
  object: SceneObject;
}

function NoGraph({ id, object }: Subject) {
  return (
    <Empty icon={Waypoints} title={`${object.name} has no states`}>
      The preset makes it idle, walk, run, jump and fall as it moves.
      <div class="row">
        <Button look="primary" icon={Footprints} onClick={() => void buildPreset(id, object)}>
          Locomotion preset
        </Button>
        <Button icon={Plus} onClick={() => void startEmpty(id, object)}>
          Start empty
        </Button>
        <Button icon={FolderOpen} onClick={() => void loadGraph(id, object)}>
          Load a graph…
        </Button>
      </div>
    </Empty>
  );
}

function GraphEditor({ id, object }: Subject) {
  const restsOn = [object.model, ...[object.graph, object.clips, object.map].map((part) => JSON.stringify(part))];
  const { value: answer, error, awaited, loading } = useAnswer<GraphAnswer>({ question: 'graph', object: id }, restsOn);
  const builtins = useAnswer<{ name: string; kind: string }[]>({ question: 'builtins' }, []).value ?? [];
  useLive(id);
  if (error) {
    return (
      <Empty icon={Waypoints} title="These states cannot be shown">
        <NoticeText notice={error} />
        <Button onClick={() => void removeGraph(id, object)}>Remove the graph</Button>
      </Empty>
    );
  }
  if (!answer?.graph.layers.length) {
    return loading || awaited ? <Unanswered awaited={awaited} /> : <NoGraph id={id} object={object} />;
  }
  const own = Object.keys(object.clips ?? {}).map((name) => name.toLowerCase());
  const motions = namesOf(
    builtins.filter(({ name, kind }) => answer.humanoid && kind === 'clip' && !own.includes(name)),
  );
  const context = makeContext(id, object, answer, motions);
  const tree = context.trees.at(-1);
  return (
    <CanvasWindow>
      <Sidebar context={context} />
      {tree ? <TreeView key={context.trees.length} context={context} tree={tree} /> : <MachineView context={context} />}
    </CanvasWindow>
  );
}

export function StatesWindow() {
  const [id, object] = [selected.value, selectedObject.value];
  if (id === null || !object?.model) {
    return (
      <Empty icon={Waypoints} title="No character is selected">
        Select one to see and edit its states.
      </Empty>
    );
  }
  return object.graph ? <GraphEditor key={id} id={id} object={object} /> : <NoGraph id={id} object={object} />;
}
