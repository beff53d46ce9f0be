import type {
  Commands,
  Inputs,
  Point,
  Rotation,
  StoredFile,
  StoredObject,
  StoredNode,
  StoredSettings,
} from './schema.js';

/** An edit. docs/scenes.md describes them. */
export type Command = Commands[keyof Commands];
export type Input = Inputs[keyof Inputs];

/** A request for facts, named by its member `question`. */
export interface Question {
  question: string;
  [member: string]: unknown;
}

export type SceneFile = StoredFile & { licence?: string; clip?: string; duration?: number; loop?: boolean };
export type SceneObject = StoredObject;
export type SceneNode = StoredNode;

export interface SceneDocument {
  format: 'tpscene';
  version: number;
  settings: StoredSettings;
  /** By SHA-256. */
  files: Record<string, SceneFile>;
  /** By id. */
  objects: Record<string, SceneObject>;
  /** By id. */
  nodes: Record<string, SceneNode>;
}

/** A warning, or the parts of an error. Any of them may be empty. */
export interface Notice {
  file: string;
  place: string;
  cause: string;
  remedy: string;
}

/** What a command or a job did. Its other members depend on which it was. */
export interface Report {
  /** Whole lines, for people. */
  text: string;
  warnings: Notice[];
  /** Inputs that were refused while the rest were done. */
  errors: Notice[];
  /** A check did not pass. */
  failed: boolean;
  /** The id of the object that a command made or acted on. */
  object?: string;
  /** What `import` put into the library. */
  files?: (SceneFile & { hash: string })[];
  /** One for each command of a batch. */
  results?: Partial<Report>[];
  [member: string]: unknown;
}

export interface WrittenFile {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Progress {
  done: number;
  /** 0 while it is unknown. */
  total: number;
  doing: string;
}

export interface WorkOptions {
  /** Aborting leaves the scene as it was, and the call throws an error whose `code` is `cancelled`. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** `alone` is a scene with no server. While it is `lost`, edits are kept for the next connection. */
export type Connection = 'alone' | 'connecting' | 'connected' | 'lost';

export interface News {
  /** Entries that have not changed are the same objects as before. */
  document: SceneDocument;
  /** The ids and hashes that were touched. With `all`, anything may have been. */
  changed: { all: boolean; objects: string[]; nodes: string[]; files: string[]; settings: string[] };
  undo: number;
  redo: number;
  /** The commands that the next undo and redo would act on, or "". */
  undoLabel: string;
  redoLabel: string;
  /** Each is told once, such as an edit that the server refused. */
  notices: Notice[];
  connection: Connection;
  /** How many edits the server has yet to confirm. */
  unconfirmed: number;
}

/** A change to one node of a held pose. */
export interface Turn {
  /** Its index, its name or a humanoid bone. */
  node: number | string;
  /** About the node's own axes. */
  rotation?: Rotation;
  translation?: Point;
  /** The values are the node's own, relative to its parent, and are not added to those. */
  replace?: boolean;
}

/** A pose that only this screen shows, in place of what the object plays. */
export interface Hold {
  /** One of the object's clips, with its speed and travel. With none, the rest pose. */
  clip?: string;
  /** Seconds into it. */
  time?: number;
  /** Whether IK, hand poses, expressions and constraints act. By default they do if there is a clip. */
  posing?: boolean;
  /** Laid on the clip in order, before IK. */
  turns?: readonly Turn[];
}

export interface ObjectState {
  name: string;
  position: Point;
  rotation: Rotation;
  grounded: boolean;
  holder?: string;
  /** Why it rests where it should play. */
  fault?: string;
  expressions?: Record<string, number>;
  state?: string;
  phase?: number;
  parameters?: Record<string, number>;
}

export interface PlayState {
  tick: number;
  running: boolean;
  objects: Record<string, ObjectState>;
}

/** What expressions make of a material. A texture transform is scale u, v and offset u, v. */
export interface MaterialValue {
  material: number;
  property: 'color' | 'emissionColor' | 'shadeColor' | 'matcapColor' | 'rimColor' | 'outlineColor' | 'textureTransform';
  value: [number, number, number, number];
}

export interface ObjectFrame {
  /** Whether it differs from the frame before. */
  moved: boolean;
  /** The hash of the model that is posed, which a preview may change. "" with none, or while it is on its way. */
  model: string;
  /** From the model to the world: 16 numbers, column by column. */
  world: Float32Array;
  /** From each node to the model, likewise, in the order of the model's nodes. */
  nodes: Float32Array;
  /** The morph weights of each node that has a mesh, one node after another. */
  morphs: Float32Array;
  materials: MaterialValue[];
  /** Seconds into the clip that plays alone or is held, and else the graph's time. */
  time: number;
}

export interface Frame {
  tick: number;
  running: boolean;
  /** False if no object has moved, come or gone since the frame before. */
  moved: boolean;
  objects: Record<string, ObjectFrame>;
}

export interface StudioOptions {
  /** A name under which the browser keeps the scene and its history, and from which it is brought back. */
  autosave?: string;
  /** The WebSocket of a server to join at once. */
  server?: string | URL;
  /** Where a server offers its installed packs, which are then not downloaded. */
  installed?: string | URL;
}
