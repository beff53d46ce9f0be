// A graph plays only clips that its object has. One of the Explorer is applied in the edit that first names it.
import type { Command, SceneObject } from '@sinew-animation/sinew/studio';
import { filesByName, withoutExtension } from '../explorer/objects';
import { freeName } from '../kit';

/** The clip files that the object lacks, each with a name that is free on it. */
export function explorerClips({ clips = {} }: SceneObject) {
  const had = Object.values(clips).map(({ file }) => file);
  const taken = Object.keys(clips);
  return filesByName('clip')
    .filter(([file]) => !had.includes(file))
    .map(([file, { name, loop }]) => {
      const clip = freeName(withoutExtension(name), taken);
      taken.push(clip);
      return { label: `${clip} (Explorer)`, clip, file, loop: loop !== false };
    });
}

/** Turns an edit whose value has a `file` beside its `clip` into the commands that make it. */
export function withClipApplied(command: Command): Command[] {
  if (command.command !== 'edit_graph') return [command];
  const { file, ...value } = (command.value ?? {}) as { file?: string; clip?: string };
  if (file === undefined) return [command];
  return [
    { command: 'apply_clip', objects: [command.object], file, name: value.clip, play: false },
    { ...command, value },
  ];
}
