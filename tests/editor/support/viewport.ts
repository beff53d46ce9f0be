import type { Locator, Page } from '@playwright/test';
import type { Viewer } from '../../../web/drawing';
import type { Point, Studio } from '../../../web/package/src/studio/index.js';

declare const sinewViewer: Viewer;
declare const sinewStudio: Studio;

export interface Pixel {
  x: number;
  y: number;
}

export const shifted = ({ x, y }: Pixel, right: number, down: number): Pixel => ({ x: x + right, y: y + down });
export const distance = (a: Point, b: Point): number => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** Finds things in the viewport, so that a test can really click and drag them. Objects are given by name or id. */
export class Viewport {
  constructor(readonly page: Page) {}

  /** Waits until all that has been done is drawn, and the camera is at rest. */
  async settled(): Promise<void> {
    await this.page.waitForFunction(() => 'sinewViewer' in globalThis);
    await this.page.evaluate(async () => {
      // Twice, since the camera frames a new object only once that is there.
      await sinewViewer.settled();
      await sinewViewer.settled();
      await new Promise(requestAnimationFrame);
    });
  }

  async lookFrom(side: 'Front' | 'Side' | 'Top'): Promise<void> {
    await this.settled();
    await this.page.getByRole('group', { name: 'Tools' }).getByRole('button', { name: 'View' }).click();
    await this.page.getByRole('menuitem', { name: side }).click();
    await this.settled();
  }

  /** Where a point of the world is in the window. */
  async pixelOf(point: Point): Promise<Pixel> {
    await this.settled();
    return this.page.evaluate((point) => {
      const { x, y } = sinewViewer.orbit.target.clone().fromArray(point).project(sinewViewer.orbit.camera);
      const box = sinewViewer.canvas.getBoundingClientRect();
      return { x: box.left + ((1 + x) * box.width) / 2, y: box.top + ((1 - y) * box.height) / 2 };
    }, point);
  }

  /** A pixel on an object's mesh: on the chest of a character. */
  async object(object: string): Promise<Pixel> {
    const id = await this.idOf(object);
    const point = await this.page.evaluate((id) => {
      const figure = sinewViewer.troupe.figures.get(id);
      if (!figure) throw new Error(`${id} is not drawn.`);
      const aim = figure.bounds().getCenter(sinewViewer.orbit.target.clone());
      aim.y = (2 * aim.y + figure.bounds().max.y) / 3;
      let nearest = aim.clone().setScalar(Infinity);
      for (const { mesh, drawn } of figure.parts) {
        for (let vertex = 0; vertex < drawn.positions.length / 3; ++vertex) {
          const place = mesh.getVertexPosition(vertex, aim.clone()).applyMatrix4(mesh.matrixWorld);
          if (place.distanceTo(aim) < nearest.distanceTo(aim)) nearest = place;
        }
      }
      return nearest.toArray();
    }, id);
    return this.pixelOf(point);
  }

  /** Where a node or a humanoid bone is drawn, in the world. */
  async placeOf(object: string, bone: string): Promise<Point> {
    const id = await this.idOf(object);
    return this.page.evaluate(
      async ([id, name]) => {
        type Outlines = { bones: { node: number; name: string; bone?: string }[] };
        const { bones } = await sinewStudio.ask<Outlines>({ question: 'bone_outlines', object: id });
        const node = bones.find((one) => one.name === name || one.bone === name)?.node;
        const figure = sinewViewer.troupe.figures.get(id);
        if (node === undefined || !figure) throw new Error(`${name} is not drawn.`);
        return sinewViewer.orbit.target.clone().setFromMatrixPosition(figure.nodeMatrix(node)).toArray();
      },
      [id, bone],
    );
  }

  async settledPlaceOf(object: string, bone: string): Promise<Point> {
    await this.settled();
    return this.placeOf(object, bone);
  }

  /** The shape of a node or a humanoid bone. The picked one has the class `picked`. */
  boneShape(bone: string): Locator {
    return this.page.locator(`.overlay .bone:is([data-bone="${bone}"], [data-name="${bone}"])`);
  }

  /** The middle of a bone's shape. */
  async bone(bone: string): Promise<Pixel> {
    await this.settled();
    return this.boneShape(bone)
      .locator('.shade')
      .evaluate((path: SVGPathElement) => {
        const [head, tail] = [0, path.getTotalLength()].map((along) => path.getPointAtLength(along));
        const { x, y } = new DOMPoint((head.x + tail.x) / 2, (head.y + tail.y) / 2).matrixTransform(
          path.getScreenCTM() ?? undefined,
        );
        return { x, y };
      });
  }

  /** Such as "Move along X", "Move over the floor", "Turn about Y", "Left hand target" or "Right knee pole". */
  handleShape(label: string): Locator {
    return this.page.getByRole('group', { name: 'Handles' }).getByRole('button', { name: label, exact: true });
  }

  /** A pixel at which a press takes hold of that handle, and of no other. */
  async handle(label: string): Promise<Pixel> {
    await this.settled();
    return this.handleShape(label)
      .locator('.reach')
      .evaluate((reach: SVGGeometryElement) => {
        const box = reach.getBBox();
        const along = [0.55, 0.7, 0.35, 0.85, 0.2].map((share) =>
          reach.getPointAtLength(share * reach.getTotalLength()),
        );
        const middle = reach.closest('.area') ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
        for (const point of [...middle, ...along]) {
          const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(reach.getScreenCTM() ?? undefined);
          if (document.elementFromPoint(x, y) === reach) return { x, y };
        }
        throw new Error('The handle is covered.');
      });
  }

  async click({ x, y }: Pixel, button: 'left' | 'right' = 'left'): Promise<void> {
    await this.page.mouse.click(x, y, { button });
  }

  /** The red, green and blue that the user sees at a pixel, from 0 to 255. */
  async colorAt(pixel: Pixel): Promise<number[]> {
    return (await this.colorsIn(pixel, 1))[0];
  }

  /** The colours that each fill a fiftieth of a square with this top left corner, as those of edges do not. */
  async colorsIn({ x, y }: Pixel, side: number): Promise<number[][]> {
    await this.settled();
    const picture = await this.page.screenshot({ clip: { x, y, width: side, height: side } });
    return this.page.evaluate(
      async (bytes) => {
        const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
        context?.drawImage(bitmap, 0, 0);
        const data = context?.getImageData(0, 0, bitmap.width, bitmap.height).data ?? [];
        const counts = new Map<string, number>();
        for (let at = 0; at < data.length; at += 4) {
          const color = data.slice(at, at + 3).join();
          counts.set(color, (counts.get(color) ?? 0) + 1);
        }
        return [...counts]
          .filter(([, count]) => count >= (bitmap.width * bitmap.height) / 50)
          .map(([color]) => color.split(',').map(Number));
      },
      [...picture],
    );
  }

  private async idOf(object: string): Promise<string> {
    await this.settled();
    const { objects } = await this.page.evaluate(() => sinewStudio.document());
    return Object.keys(objects).find((id) => objects[id].name === object) ?? object;
  }
}
