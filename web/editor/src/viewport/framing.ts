import { Box3, Vector3 } from 'three';
import type { Viewer } from '../../../drawing';
import { pickedBone, selected, selection, studio } from '../state';
import { isInFront, metresPerPixel, toPixel } from './places';

const SMALLEST_PX = 40;

/** Brings a bone and what is around it into view. */
export function frameBone(view: Viewer, id: string, node: number): void {
  const figure = view.troupe.figures.get(id);
  if (!figure || node * 16 >= figure.frame.nodes.length) return;
  const side = 0.2 * Math.max(...figure.bounds().getSize(new Vector3()));
  const place = new Vector3().setFromMatrixPosition(figure.nodeMatrix(node));
  view.orbit.frame(new Box3().setFromCenterAndSize(place, new Vector3(side, side, side)), false);
}

/** The picked bone, or else the selected objects, or else all. */
export function frameSelection(view: Viewer): void {
  if (selected.value !== null && pickedBone.value !== null) frameBone(view, selected.value, pickedBone.value);
  else void view.focus(selection.value.length > 0 ? selection.value : undefined);
}

/** Looks at the selection from a side of the world. */
export function lookFrom(view: Viewer, side: Vector3): void {
  view.orbit.frame(view.troupe.bounds(selection.value.length > 0 ? selection.value : undefined), false, side);
}

function isInSight(view: Viewer, box: Box3): boolean {
  const [middle, slack] = [box.getCenter(new Vector3()), 0.04 * view.size.y];
  const ends = [box.min, box.max].flatMap(({ x, y }) => [middle.clone().setX(x), middle.clone().setY(y)]);
  return ends.every((point) => {
    const pixel = toPixel(view, point);
    const isAcross = pixel.x > 0 && pixel.x < view.size.x;
    return isInFront(view, point) && isAcross && pixel.y > -slack && pixel.y < view.size.y + slack;
  });
}

async function reveal(view: Viewer, added: string[]): Promise<void> {
  await view.settled();
  // A peer's objects are not selected here, and do not move this camera.
  const own = added.filter((id) => selection.value.includes(id));
  if (own.length === 0) return;
  const box = view.troupe.bounds(own);
  const size = box.min.distanceTo(box.max);
  const isTiny = size < SMALLEST_PX * metresPerPixel(view, box.getCenter(new Vector3()));
  if (!isTiny && isInSight(view, box)) return;
  const all = view.troupe.bounds();
  view.orbit.frame(all.min.distanceTo(all.max) < 5 * size ? all : box, false);
}

/** A server's models come after their objects, so the scene is framed again once they are drawn. */
async function frameScene(view: Viewer, ids: string[]): Promise<void> {
  const frame = () => view.focus(undefined, { instant: true });
  const isAwaited = (id: string) => studio.document().objects[id]?.model && !view.troupe.figures.has(id);
  await frame();
  if (!ids.some(isAwaited)) return;
  const stopWaiting = view.onFrame(() => {
    if (ids.some(isAwaited)) return;
    stopWaiting();
    void frame();
  });
}

/** Frames each scene that is opened, and each object that the user adds where it cannot be seen. */
export function revealNewObjects(view: Viewer): () => void {
  let known: string[] = [];
  return studio.onNews(({ document }) => {
    const ids = Object.keys(document.objects);
    const added = ids.filter((id) => !known.includes(id));
    known = ids;
    if (added.length === 0) return;
    void (added.length === ids.length ? frameScene(view, ids) : reveal(view, added));
  });
}
