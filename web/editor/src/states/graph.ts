// A graph as the question `graph` gives it: its file, with every default spelt out.

export type Path = readonly (string | number)[];
export type Pair = [number, number];
export type ParameterType = 'number' | 'whole' | 'yesNo' | 'trigger';
export type TreeType = '1d' | 'speed' | 'simpleDirectional' | 'freeformDirectional' | 'freeformCartesian' | 'direct';
export type Spacing = 'given' | 'even' | 'speed' | 'turning' | 'velocity';
export type Comparison = '!=' | '==' | '>' | '<' | '>=' | '<=';
export type Condition = [parameter: string, comparison: Comparison, value: number];

export interface Parameter {
  name: string;
  type: ParameterType;
  default: number;
  halfLife: number;
}

export interface Motion {
  clip: string;
  tree: string;
  loop: boolean;
  speed: number;
  cycleOffset: number;
  mirror: boolean;
  shortSteps: boolean;
}

export interface Child extends Motion {
  parameter: string;
}

export interface Tree {
  name: string;
  type: TreeType;
  parameter: string;
  parameterY: string;
  spacing: Spacing;
  range: Pair;
  normalise: boolean;
  keepStep: boolean;
  matchSpeed: boolean;
  children: Child[];
  /** Where each child lies, with a threshold as x, whatever the spacing. */
  places: Pair[];
  byClips: boolean;
}

export interface Route {
  to: string;
  when: Condition[];
}

export interface Transition extends Route {
  fade: number;
  relativeFade: boolean;
  inertial: boolean;
  exitTime: number | null;
  offset: number;
  keepStep: boolean;
  interruption: 'none' | 'source' | 'destination' | 'sourceFirst' | 'destinationFirst';
  ordered: boolean;
  toSelf: boolean;
}

export interface State extends Motion {
  name: string;
  speedParameter: string;
  offsetParameter: string;
  mirrorParameter: string;
  timeParameter: string;
  playedByName: boolean;
  transitions: Transition[];
}

export interface Machine {
  name: string;
  start: string;
  entry: Route[];
  exits: Route[];
  states: State[];
  machines: Machine[];
}

export interface Mask {
  parts: string[];
  joints: string[];
  branches: string[];
}

export interface Layer extends Machine {
  anyState: Transition[];
  blend: 'override' | 'additive' | 'additiveFromRest';
  weight: number;
  weightParameter: string;
  mask: Mask | null;
}

export interface Graph {
  fromMotion: boolean;
  parameters: Parameter[];
  trees: Tree[];
  layers: Layer[];
  events: { clip: string; time: number; name: string }[];
  keepTravel: string[];
}

export interface Fault {
  /** The graph cannot run with it. */
  stops: boolean;
  place: string;
  cause: string;
  remedy: string;
  tree?: string;
  layer?: number;
  /** A state or a sub-machine of that layer. */
  node?: string;
}

export interface GraphAnswer {
  graph: Graph;
  faults: Fault[];
  /** As a graph file. */
  text: string;
  humanoid: boolean;
  joints: string[];
}

export const ENTRY = '(entry)';
export const ANY = '(any)';
export const EXIT = '(exit)';
export const UP = '(up)';

const NODE_TITLES = new Map([
  [ENTRY, 'Entry'],
  [ANY, 'Any State'],
  [EXIT, 'Exit'],
]);
export const titleOf = (node: string): string => NODE_TITLES.get(node) ?? node;

export const TREE_TYPES: Record<TreeType, string> = {
  '1d': '1D',
  speed: 'Blend by Speed',
  simpleDirectional: '2D Simple Directional',
  freeformDirectional: '2D Freeform Directional',
  freeformCartesian: '2D Freeform Cartesian',
  direct: 'Direct',
};

export const is1d = ({ type }: Tree): boolean => type === '1d' || type === 'speed';
export const is2d = (tree: Tree): boolean => !is1d(tree) && tree.type !== 'direct';

export const optionsOf = <T extends string>(labels: Partial<Record<T, string>>) =>
  Object.entries(labels).map(([value, label]) => ({ value: value as T, label: String(label) }));

export const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);

export const layerTitle = (layer: Layer, index: number): string => layer.name || `Layer ${index + 1}`;

export const motionTitle = (motion: Motion): string =>
  (motion.clip || motion.tree || 'Nothing') +
  (motion.shortSteps ? ', short steps' : '') +
  (motion.mirror ? ', mirrored' : '') +
  (motion.speed < 0 ? ', reversed' : '');

/** A machine, and the names of the sub-machines that lead to it from its layer. */
export interface Nested {
  machine: Machine;
  trail: string[];
}

export function machinesIn(machine: Machine, trail: string[] = []): Nested[] {
  return [{ machine, trail }, ...machine.machines.flatMap((inner) => machinesIn(inner, [...trail, inner.name]))];
}

/** The states and sub-machines that stand in a machine itself. */
export const nodesOf = (machine: Machine): string[] => namesOf([...machine.states, ...machine.machines]);

export const nodesBelow = (machine: Machine): string[] => machinesIn(machine).flatMap((each) => nodesOf(each.machine));

export const machinePath = (layer: number, trail: readonly string[]): Path => [
  'layers',
  layer,
  ...trail.flatMap((name) => ['machines', name]),
];

/** A transition, or a route into or out of a machine. */
export interface Link {
  id: string;
  path: Path;
  /** A state, a sub-machine, `ENTRY` or `ANY`. */
  from: string;
  /** The machine that `from` stands in. */
  home?: Machine;
  route: Route | Transition;
}

export const linkId = (path: Path): string => JSON.stringify(path);

export function linksOf(layer: Layer, index: number): Link[] {
  const list = (routes: Route[], path: Path, from: string, home?: Machine) =>
    routes.map((route, number) => ({ id: linkId([...path, number]), path: [...path, number], from, home, route }));
  return [
    ...list(layer.anyState, ['layers', index, 'anyState'], ANY),
    ...machinesIn(layer).flatMap(({ machine, trail }) => {
      const path = machinePath(index, trail);
      return [
        ...list(machine.entry, [...path, 'entry'], ENTRY, machine),
        ...machine.states.flatMap(({ name, transitions }) =>
          list(transitions, [...path, 'states', name, 'transitions'], name, machine),
        ),
        ...machine.machines.flatMap(({ name, exits }) =>
          list(exits, [...path, 'machines', name, 'exits'], name, machine),
        ),
      ];
    }),
  ];
}
