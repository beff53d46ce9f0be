import { SinewError } from '../studio/error.js';
import type { Pointer } from './calls.js';
import { disposedError, notFoundError, type Runtime, startRuntime } from './runtime.js';
import { bytesOf, nameOf, type Source } from './sources.js';

export interface LoadOptions {
  /** A file from `sinew clip pack`, whose clips are played by name in place of the character's graph. */
  clips?: Source;
  /** Which of those clips loop: all, none, or these. By default their file says, and most formats mark none. */
  loop?: boolean | readonly string[];
  /** Where `player.wasm` is, if a bundler has not kept it beside the code. Only the first load uses it. */
  wasm?: Source;
}

export interface Joint {
  readonly name: string;
  /** An earlier joint, or -1. */
  readonly parent: number;
  /** Which node of the model it was made from. */
  readonly node: number;
}

export interface Clip {
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
  readonly loop: boolean;
}

/** Where one of the model's skins lies in the palette. */
export interface Skin {
  readonly first: number;
  readonly count: number;
}

interface PackedFile {
  name: string;
  bytes: Uint8Array;
}

interface Played {
  graph: Pointer;
  clips: Clip[];
}

const read = async (source: Source): Promise<PackedFile> => ({ name: nameOf(source), bytes: await bytesOf(source) });

const listOf = <T>(length: number, item: (index: number) => T): T[] => Array.from({ length }, (_, i) => item(i));

function loadPacked(runtime: Runtime, call: 'sinew_character_load' | 'sinew_clips_load', file: PackedFile): Pointer {
  return runtime.withBytes(file.bytes, (bytes) =>
    runtime.withText(file.name, (name) =>
      runtime.checked((out, error) => runtime.calls[call](bytes, file.bytes.length, 0, name, out, error)),
    ),
  );
}

function loadOwnGraph(runtime: Runtime, character: Pointer, file: string): Pointer {
  try {
    return runtime.checked((out, error) => runtime.calls.sinew_graph_load(character, out, error));
  } catch (error) {
    if (!(error instanceof SinewError) || error.code !== 'not_found') throw error;
    const remedy = 'Load it with `clips`, or give the model a graph before packing it';
    throw new SinewError({ code: 'not_found', file, cause: 'the character has no graph to play', remedy });
  }
}

function describeClips(runtime: Runtime, handle: Pointer, file: string, loop: LoadOptions['loop']): Clip[] {
  const { calls } = runtime;
  const clips = listOf(calls.sinew_clips_count(handle), (index) => {
    const clip = calls.sinew_clips_get(handle, index);
    const name = runtime.text(calls.sinew_clip_get_name(clip));
    const loops = typeof loop === 'object' ? loop.includes(name) : (loop ?? calls.sinew_clip_is_loop(clip) === 1);
    return { name, duration: calls.sinew_clip_get_duration(clip), loop: loops };
  });
  for (const name of typeof loop === 'object' ? loop : []) {
    if (!clips.some((clip) => clip.name === name)) throw noClipError(file, name, clips);
  }
  return clips;
}

function noClipError(file: string, name: string, clips: readonly Clip[]): SinewError {
  return notFoundError(file, 'clip', name, `Choose one of ${clips.map((clip) => clip.name).join(', ')}`);
}

function loadClips(runtime: Runtime, character: Pointer, file: PackedFile, loop: LoadOptions['loop']): Played {
  const { calls } = runtime;
  const handle = loadPacked(runtime, 'sinew_clips_load', file);
  let graph = 0;
  try {
    const clips = describeClips(runtime, handle, file.name, loop);
    graph = runtime.checked((out, error) => calls.sinew_graph_create(character, handle, out, error));
    const flags = Uint8Array.from(clips, (clip) => Number(clip.loop));
    runtime.withBytes(flags, (loops) =>
      runtime.checked((_, error) => calls.player_graph_set_loops(graph, loops, error)),
    );
    return { graph, clips };
  } catch (error) {
    calls.sinew_graph_free(graph);
    if (!(error instanceof SinewError) || error.file) throw error;
    const { code, place, cause, remedy } = error;
    throw new SinewError({ code, file: file.name, place, cause, remedy });
  } finally {
    calls.sinew_clips_free(handle);
  }
}

/** A packed skeleton with what it plays. Any number of crowds may share one. */
export class Character {
  /** Parents come before their children. */
  readonly joints: readonly Joint[];
  /** The names of every mesh's morphs, one mesh after another. */
  readonly morphs: readonly string[];
  readonly skins: readonly Skin[];
  /** How many skinning matrices it has: those of the skins, then one for each rigid mesh. */
  readonly paletteSize: number;
  /** Those that it was loaded with. None where it plays its own graph. */
  readonly clips: readonly Clip[];
  /** @internal */
  readonly runtime: Runtime;
  /** @internal */
  readonly file: string;
  #handles: { character: Pointer; graph: Pointer } | null;
  readonly #parameters = new Map<string, number>();

  /** Loads a file from `sinew rig pack`. */
  static async load(rig: Source, { clips, loop, wasm }: LoadOptions = {}): Promise<Character> {
    const [runtime, rigFile, clipsFile] = await Promise.all([
      startRuntime(wasm),
      read(rig),
      clips === undefined ? undefined : read(clips),
    ]);
    const handle = loadPacked(runtime, 'sinew_character_load', rigFile);
    try {
      const played = clipsFile
        ? loadClips(runtime, handle, clipsFile, loop)
        : { graph: loadOwnGraph(runtime, handle, rigFile.name), clips: [] };
      return new Character(runtime, rigFile.name, handle, played);
    } catch (error) {
      runtime.calls.sinew_character_free(handle);
      throw error;
    }
  }

  private constructor(runtime: Runtime, file: string, character: Pointer, { graph, clips }: Played) {
    const { calls, scratch } = runtime;
    this.runtime = runtime;
    this.file = file;
    this.#handles = { character, graph };
    this.clips = clips;
    this.joints = listOf(calls.sinew_character_count_joints(character), (joint) => ({
      name: runtime.text(calls.sinew_character_get_joint_name(character, joint)),
      parent: calls.sinew_character_get_parent(character, joint),
      node: calls.sinew_character_get_source_node(character, joint),
    }));
    this.morphs = listOf(calls.sinew_character_count_morphs(character), (morph) =>
      runtime.text(calls.sinew_character_get_morph_name(character, morph)),
    );
    this.skins = listOf(calls.sinew_character_count_skins(character), (skin) => {
      calls.sinew_character_get_skin(character, skin, scratch, scratch + 4);
      return { first: runtime.word(scratch), count: runtime.word(scratch, 1) };
    });
    this.paletteSize = calls.sinew_character_count_palette(character);
  }

  /** The index of a joint, by its own name or by that of a humanoid bone such as "leftHand"; or -1. */
  findJoint(name: string): number {
    const { calls } = this.runtime;
    return this.runtime.withText(name, (text) => {
      const joint = calls.sinew_character_find_joint(this.handles.character, text);
      return joint >= 0 ? joint : calls.sinew_character_find_bone(this.handles.character, text);
    });
  }

  /** Gives its memory back. Dispose of its crowds too. */
  dispose(): void {
    if (!this.#handles) return;
    this.runtime.calls.sinew_graph_free(this.#handles.graph);
    this.runtime.calls.sinew_character_free(this.#handles.character);
    this.#handles = null;
  }

  /** @internal */
  get handles(): { character: Pointer; graph: Pointer } {
    if (!this.#handles) throw disposedError('character');
    return this.#handles;
  }

  /** @internal */
  parameter(name: string): number {
    let index = this.#parameters.get(name);
    if (index !== undefined) return index;
    index = this.runtime.withText(name, (text) =>
      this.runtime.calls.sinew_graph_find_parameter(this.handles.graph, text),
    );
    if (index < 0) throw notFoundError(this.file, 'parameter', name);
    this.#parameters.set(name, index);
    return index;
  }

  /** @internal */
  state(name: string, layer: number): number {
    const { calls } = this.runtime;
    const index = this.runtime.withText(name, (text) => calls.sinew_graph_find_state(this.handles.graph, layer, text));
    if (index >= 0) return index;
    if (this.clips.length === 0) throw notFoundError(this.file, 'state', name);
    throw noClipError(this.file, name, this.clips);
  }
}
