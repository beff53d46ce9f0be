import { MonitorX } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Viewer } from '../../../drawing';
import { Empty } from '../kit';
import { HandPosing, Posing } from '../posing';
import { handPosingOpen, posesAPart } from '../posing/state';
import { selected, studio, tellFailure, wasCancelled } from '../state';
import { Controls } from './controls';
import { showFloorRings } from './floor-rings';
import { revealNewObjects } from './framing';
import { Markers } from './markers';
import { EmptyObjects, ObjectHandles } from './object-handles';
import { playWhileRunning } from './play';
import { fileDropping, onCanvasKey, onPress } from './pointing';
import { markers, placingMarker, skeletonView } from './rig-tools';
import { pictures, running, viewer } from './state';
import './viewport.css';
import { Weights } from './weights';

function openViewer(canvas: HTMLCanvasElement, surface: HTMLElement): () => void {
  const onError = (error: unknown) => wasCancelled(error) || tellFailure(error);
  const view = new Viewer(canvas, studio, { orbit: surface, onError });
  const endings = [
    view.onDraw(() => (pictures.value += 1)),
    playWhileRunning(view),
    showFloorRings(view),
    revealNewObjects(view),
  ];
  viewer.value = view;
  // For scripts in the browser's console, and for tests.
  Object.assign(globalThis, { sinewViewer: view });
  return () => {
    for (const end of endings) end();
    viewer.value = null;
    view.dispose();
  };
}

// Later ones lie on top, and are picked first.
function Overlay({ view }: { view: Viewer }) {
  const rigged = skeletonView.value;
  const isMarking = markers.value !== null || placingMarker.value !== null;
  const id = rigged?.object ?? selected.value;
  return (
    <svg class="overlay" role="group" aria-label="Handles">
      <EmptyObjects view={view} />
      {rigged?.heat && <Weights view={view} object={rigged.object} />}
      {id !== null && <Posing key={id} view={view} object={id} />}
      {!rigged && !isMarking && !posesAPart.value && <ObjectHandles view={view} />}
      {id !== null && isMarking && <Markers view={view} object={id} />}
    </svg>
  );
}

export function Viewport() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    try {
      return canvas.current?.parentElement ? openViewer(canvas.current, canvas.current.parentElement) : undefined;
    } catch {
      setFailed(true);
    }
  }, []);
  const view = viewer.value;
  if (failed) {
    return (
      <Empty icon={MonitorX} title="This browser cannot draw in 3D">
        Turn on hardware acceleration or WebGL 2 in its settings, and reload. The other panels work without it.
      </Empty>
    );
  }
  return (
    <div class={running.value ? 'viewport running' : 'viewport'} {...fileDropping}>
      <div class="surface" onPointerDown={(press) => view && onPress(view, press)}>
        <canvas
          ref={canvas}
          tabIndex={0}
          // Or the first shortcut after a click would frame the whole picture.
          onFocus={({ currentTarget: it }) => (it.style.outline = it.matches(':focus-visible') ? '' : 'none')}
          aria-label="The scene. Alt and the arrow keys turn the camera, and plus and minus zoom."
          onKeyDown={(event) => view && onCanvasKey(view, event)}
        />
        {view && !running.value && <Overlay view={view} />}
      </div>
      {view && <Controls view={view} />}
      {view && handPosingOpen.value && !running.value && <HandPosing view={view} />}
    </div>
  );
}
