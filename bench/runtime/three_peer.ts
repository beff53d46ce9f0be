// three.js's AnimationMixer, doing the work of workload.h.
import fs from 'node:fs';
import path from 'node:path';
import { AnimationMixer, Bone, Skeleton, SkinnedMesh, Vector3, type AnimationAction, type AnimationClip, type Object3D } from 'three';
import { GLTFLoader, type GLTF } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { bestSeconds } from '../support/measure.js';

/** Where Sinew puts each joint, with idle, walk and run at these times. */
export interface Pose {
  times: number[];
  joints: { node: number; place: [number, number, number] }[];
}

// Fewer than the others get, which favours three.js, since it takes seconds to bind a thousand.
const characters = 100;
const frameSeconds = 1 / 60;
const walkAlone = [0, 1, 0];
const blended = [0.2, 0.5, 0.3];

/** The model with no textures, which Node cannot decode, and with its buffers read from disk. */
function load(file: string): Promise<GLTF> {
  const bytesOf = (name: string): ArrayBuffer => new Uint8Array(fs.readFileSync(name)).buffer;
  const loader = new GLTFLoader().register((parser) => {
    parser.assignTexture = () => Promise.resolve(null);
    const inside = parser.loadBuffer.bind(parser);
    parser.loadBuffer = (index) => {
      const uri = (parser.json as { buffers: { uri?: string }[] }).buffers[index]?.uri;
      return uri === undefined ? inside(index) : Promise.resolve(bytesOf(path.join(path.dirname(file), uri)));
    };
    return { name: 'from_disk' };
  });
  return loader.parseAsync(bytesOf(file), '');
}

function present<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`three.js found no ${what}`);
  return value;
}

/** A copy of the bones alone, so that no time goes on meshes. */
class Character {
  readonly skeleton: Skeleton;
  readonly actions: AnimationAction[];
  private readonly root = new Bone();
  private readonly mixer = new AnimationMixer(this.root);

  constructor(
    original: Skeleton,
    clips: AnimationClip[],
    private readonly weights: number[],
  ) {
    const copies = new Map<Object3D | null, Bone>(original.bones.map((bone) => [bone, bone.clone(false)]));
    for (const [bone, copy] of copies) (copies.get(bone?.parent ?? null) ?? this.root).add(copy);
    this.skeleton = new Skeleton([...copies.values()], original.boneInverses);
    this.actions = clips.flatMap((clip, i) => (weights[i] ? [this.mixer.clipAction(clip).setEffectiveWeight(weights[i]).play()] : []));
    this.scatter();
  }

  scatter(): void {
    for (const action of this.actions) action.time = Math.random() * action.getClip().duration;
  }

  advance(seconds: number): void {
    this.mixer.update(seconds);
    this.root.updateMatrixWorld();
    if (this.actions.length > 1) this.skeleton.update();
  }

  goTo(times: number[]): void {
    const playing = times.filter((_, i) => this.weights[i]);
    this.actions.forEach((action, i) => (action.time = playing[i] ?? 0));
    this.advance(0);
  }
}

async function checkAgreement(model: GLTF, character: Character, pose: Pose, toleranceM: number): Promise<void> {
  character.goTo(pose.times);
  for (const { node, place } of pose.joints) {
    const { name } = (await model.parser.getDependency('node', node)) as Object3D;
    const bone = present(character.skeleton.getBoneByName(name), `bone ${name}`);
    const gap = bone.getWorldPosition(new Vector3()).distanceTo(new Vector3(...place));
    if (!(gap <= toleranceM)) throw new Error(`three.js puts ${name} ${String(gap)} m from where Sinew does`);
  }
}

function nanosecondsEach<T>(items: T[], work: (item: T) => void): number {
  const all = (): void => {
    items.forEach(work);
  };
  return (bestSeconds(30, all) / items.length) * 1e9;
}

/** Positions alone: three.js leaves normals to the GPU. */
function timeSkinning(mesh: SkinnedMesh): number {
  const vertices = Array.from({ length: mesh.geometry.getAttribute('position').count }, (_, vertex) => vertex);
  const place = new Vector3();
  return nanosecondsEach(vertices, (vertex) => mesh.getVertexPosition(vertex, place));
}

/** Nanoseconds for each case, by name. */
export async function timeThree(file: string, names: string[], walk: Pose, blend: Pose): Promise<Record<string, number>> {
  const model = await load(file);
  const mesh = present(model.scene.getObjectByProperty('isSkinnedMesh', true), 'skinned mesh') as SkinnedMesh;
  const clips = names.map((name) => present(model.animations.find((clip) => clip.name === name), `clip ${name}`).optimize());
  const make = (weights: number[]): Character => new Character(mesh.skeleton, clips, weights);
  await checkAgreement(model, make(walkAlone), walk, 0.0005);
  // three.js blends by one slerp after another, which is a slightly different mean.
  await checkAgreement(model, make(blended), blend, 0.02);

  const walkers = Array.from({ length: characters }, () => make(walkAlone));
  const blenders = Array.from({ length: characters }, () => make(blended));
  const step = (character: Character): void => {
    character.advance(frameSeconds);
  };
  const oneClip = nanosecondsEach(walkers, step);
  const seek = nanosecondsEach(walkers, (character) => {
    character.scatter();
    character.advance(0);
  });
  const blending = nanosecondsEach(blenders, step);
  return { 'one-clip': oneClip, blend: blending, seek, crowd: blending, skin: timeSkinning(mesh) };
}
