/** "Left upper arm" for "leftUpperArm". */
export function inWords(name: string): string {
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** "Hips" for "mixamorig:Hips", where there is no room for what every bone shares. */
export const withoutNamespace = (name: string): string => name.replace(/^.*[:|](?=.)/, '');

/** A bone is named for what follows its joint, which a marker is put on. */
const JOINT_NAMES: Record<string, string> = {
  UpperArm: 'Shoulder',
  LowerArm: 'Elbow',
  Hand: 'Wrist',
  UpperLeg: 'Hip',
  LowerLeg: 'Knee',
  Foot: 'Ankle',
};

export const jointInWords = (bone: string) => inWords(bone.replace(/[A-Z].*/, (part) => JOINT_NAMES[part] ?? part));
