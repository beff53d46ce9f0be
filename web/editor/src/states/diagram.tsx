import { useRef, useState } from 'preact/hooks';
import { useSize } from '../canvas';
import { followDrag, shortNumber } from '../kit';
import type { Context } from './context';
import './diagram.css';
import { WeightCurves, WeightMap } from './diagram-field';
import { type Frame, frameFor } from './diagram-frame';
import { is1d, motionTitle, type Pair, type Tree } from './graph';
import { tryValue, valueOf } from './live';
import { colourOf, percent, useWeights } from './weights';

export interface TreeProps {
  context: Context;
  tree: Tree;
  /** A child's number, or -1. */
  picked: number;
  onPick: (child: number) => void;
  /** Changes a child, and picks it where it then is. */
  setChild: (child: number, value: object) => Promise<void>;
  removeChild: (child: number) => Promise<void>;
}

const ARROWS: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function Axes({ frame, flat }: { frame: Frame; flat: boolean }) {
  const isInside = (pixel: number, side: number) => pixel > 16 && pixel < side - 16;
  const across = frame.ticks(0).map((value) => ({ value, x: frame.toScreen([value, 0]).x }));
  const up = flat ? [] : frame.ticks(1).map((value) => ({ value, y: frame.toScreen([0, value]).y }));
  return (
    <g class="states-axes">
      {across.map(({ value, x }) => (
        <g key={`x${value}`} class={value === 0 ? 'zero' : ''}>
          <line x1={x} x2={x} y2={frame.height - 18} />
          {isInside(x, frame.width) && (
            <text x={x} y={frame.height - 6} text-anchor="middle">
              {value}
            </text>
          )}
        </g>
      ))}
      {up.map(({ value, y }) => (
        <g key={`y${value}`} class={value === 0 ? 'zero' : ''}>
          <line x1={28} x2={frame.width} y1={y} y2={y} />
          {isInside(y, frame.height - 8) && (
            <text x={22} y={y + 4} text-anchor="end">
              {value}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}

/** A 1D or 2D tree, in which the children and the parameters can be dragged. */
export function Diagram({ context, tree: stored, picked, onPick, setChild, removeChild }: TreeProps) {
  const element = useRef<HTMLDivElement>(null);
  // It holds until the tree that it was dragged in gives way to the edited one.
  const [drag, setDrag] = useState<{ over: Tree; child: number; place: Pair } | null>(null);
  const tree = drag?.over === stored ? { ...stored, places: stored.places.with(drag.child, drag.place) } : stored;
  const flat = is1d(tree);
  const frame = frameFor(stored.places, useSize(element), flat);
  const [weights] = useWeights(context, [tree]);
  const axes = (flat ? [tree.parameter] : [tree.parameter, tree.parameterY]).map(context.parameter);
  const input: Pair = [valueOf(axes[0]), valueOf(axes[1])];

  const valueAt = (event: PointerEvent): Pair => {
    const box = element.current?.getBoundingClientRect() ?? new DOMRect();
    const [x, y] = frame.toValue({ x: event.clientX - box.x, y: event.clientY - box.y });
    return [x, flat ? 0 : y];
  };
  const setInput = (value: Pair) =>
    axes.forEach((parameter, axis) => parameter && tryValue(context.id, parameter, value[axis]));
  const dragInput = (press: PointerEvent) => {
    if (press.button !== 0) return;
    setInput(valueAt(press));
    followDrag(press, { onMove: (event) => setInput(valueAt(event)) });
  };
  const store = (child: number, place: Pair) => setChild(child, flat ? { threshold: place[0] } : { position: place });
  const dragChild = (press: PointerEvent, child: number) => {
    press.stopPropagation();
    if (press.button !== 0) return;
    const from = frame.toScreen(stored.places[child]);
    const placeAfter = (event: PointerEvent): Pair => {
      const [x, y] = frame.toValue({
        x: from.x + event.clientX - press.clientX,
        y: from.y + event.clientY - press.clientY,
      });
      return [x, flat ? 0 : y];
    };
    followDrag(press, {
      onMove: (event) => setDrag({ over: stored, child, place: placeAfter(event) }),
      onEnd: (event, moved) => (moved ? void store(child, placeAfter(event)) : onPick(child === picked ? -1 : child)),
    });
  };
  const byArrows = (from: Pair, act: (to: Pair) => unknown) => (event: KeyboardEvent) => {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    act(frame.stepped(from, flat ? [by[0] + by[1], 0] : by));
  };

  const inWords = (place: Pair) =>
    place
      .slice(0, flat ? 1 : 2)
      .map((value) => shortNumber(value, 2))
      .join(', ');
  const ground = frame.toScreen([0, 0]).y;
  const marker = frame.toScreen([input[0], flat ? 1 : input[1]]);
  const within = (pixel: number, side: number) => `${Math.max(6, Math.min(side - 6, pixel))}px`;
  const reading = axes.map((parameter, axis) => `${parameter?.name ?? '?'} ${shortNumber(input[axis], 2)}`).join(', ');
  return (
    <div
      ref={element}
      class={flat ? 'states-diagram flat' : 'states-diagram'}
      role="application"
      aria-label="Diagram"
      onPointerDown={dragInput}
    >
      {!flat && <WeightMap tree={tree} frame={frame} picked={picked} />}
      <svg aria-hidden>
        <Axes frame={frame} flat={flat} />
        {flat && <WeightCurves tree={tree} frame={frame} picked={picked} />}
        {flat && <line class="states-ground" x2={frame.width} y1={ground} y2={ground} />}
      </svg>
      <span class="states-reading muted figures">{reading}</span>
      <button
        type="button"
        class="states-marker"
        style={{
          left: within(marker.x, frame.width),
          top: within(marker.y, frame.height),
          '--drop': `${ground - marker.y}px`,
        }}
        aria-label={`Parameter at ${inWords(input)}`}
        onKeyDown={byArrows(input, setInput)}
      />
      {tree.children.map((child, index) => {
        const { x, y } = frame.toScreen(tree.places[index]);
        const weight = weights?.[index] ?? 0;
        return (
          <button
            key={index}
            type="button"
            class="states-point"
            style={{ left: `${x}px`, top: `${y}px`, color: colourOf(index), '--weight': Math.sqrt(weight) }}
            aria-label={`${motionTitle(child)} at ${inWords(tree.places[index])}`}
            aria-pressed={index === picked}
            onPointerDown={(press) => dragChild(press, index)}
            onClick={({ detail }) => detail === 0 && onPick(index)}
            onDblClick={() => child.tree && context.openTree(child.tree)}
            onKeyDown={(event) =>
              event.key === 'Delete'
                ? void removeChild(index)
                : byArrows(tree.places[index], (to) => store(index, to))(event)
            }
          >
            <span
              class={flat && index % 2 === 1 ? 'low' : ''}
              style={{ '--before': `${x}px`, '--after': `${frame.width - x}px` }}
            >
              {motionTitle(child)} {weight >= 0.005 && <b>{percent(weight)}</b>}
            </span>
          </button>
        );
      })}
    </div>
  );
}
