import { useEffect, useRef, useState } from 'preact/hooks';
import { Button, Notice, NoticeText, type Option, Segmented, Select, Unanswered } from '../kit';
import { pickedBone } from '../state';
import type { HumanoidMap, Slot, TabProps } from './answers';
import { BodyDiagram, type SlotState, stateInWords, stateOf } from './body-diagram';
import { FIGURES, type Region } from './figures';
import { MapActions } from './map-actions';
import { inWords, withoutNamespace } from './names';
import { useMap } from './use-map';
import { useSkeletonView } from './view';

const REGIONS: Option<Region>[] = [
  { value: 'body', label: 'Body' },
  { value: 'head', label: 'Head' },
  { value: 'leftHand', label: 'Left hand' },
  { value: 'rightHand', label: 'Right hand' },
];

interface RowProps {
  slot: Slot;
  label: string;
  joints: Option<string>[];
  active: boolean;
  onPick: () => void;
  onChange: (joint: string) => void;
}

function SlotRow({ slot, label, joints, active, onPick, onChange }: RowProps) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void (active && element.current?.scrollIntoView({ block: 'nearest' })), [active]);
  const value = slot.node < 0 ? '' : `#${slot.node}`;
  const options = joints.some((joint) => joint.value === value) ? joints : [...joints, { value, label: value }];
  const state = stateOf(slot);
  return (
    <div
      ref={element}
      class={`item slot map-state ${state}`}
      aria-current={active}
      onPointerDown={onPick}
      onFocusIn={onPick}
    >
      <span
        class="map-dot"
        role="img"
        aria-label={`${inWords(slot.bone)}: ${stateInWords(state)}`}
        title={stateInWords(state)}
      />
      <span class="clipped">{label}</span>
      <Select label={inWords(slot.bone)} value={value} options={options} onChange={onChange} />
    </div>
  );
}

function Legend({ slots }: { slots: Slot[] }) {
  const present = new Set(slots.map(stateOf));
  const states: SlotState[] = [present.has('declared') ? 'declared' : 'detected', 'fixed', 'unmapped'];
  return (
    <div class="row wrap map-legend muted">
      {[...new Set([...states, ...present])].map((state) => (
        <span key={state} class={`row map-state ${state}`}>
          <span class="map-dot" />
          {stateInWords(state)}
        </span>
      ))}
    </div>
  );
}

function Summary({ map, isDraft }: { map: HumanoidMap; isDraft: boolean }) {
  if (map.fault !== undefined) {
    const remedy = isDraft
      ? 'Your picks take effect once no bone is red'
      : 'If it is one, pick joints for the red bones';
    return (
      <Notice tone="warning">
        <NoticeText notice={{ file: '', place: '', cause: map.fault, remedy }} />
      </Notice>
    );
  }
  const count = map.slots.filter((slot) => slot.node >= 0).length;
  return (
    <>
      <p class="clipped">
        <strong>{map.family}</strong>
        <span class="muted">{` · ${count} of ${map.slots.length} humanoid bones`}</span>
      </p>
      {map.warnings.map((cause) => (
        <Notice key={cause} tone="warning">
          <NoticeText notice={{ file: '', place: '', cause, remedy: '' }} />
        </Notice>
      ))}
    </>
  );
}

export function MapTab({ object, skeleton }: TabProps) {
  const { map, error, isDraft, setJoint, discard } = useMap(object);
  const [region, setRegion] = useState<Region>('body');
  const [chosen, setChosen] = useState<string>();
  const active = map?.slots.find((slot) => (chosen ? slot.bone === chosen : slot.node === pickedBone.value));
  const isIn = (part: Region, bone: string) => FIGURES[part].some((piece) => piece.bone === bone);
  useEffect(() => {
    if (active && !isIn(region, active.bone))
      setRegion(REGIONS.find(({ value }) => isIn(value, active.bone))?.value ?? region);
  }, [active?.bone]);
  useSkeletonView(object, null);
  if (!map) return <Unanswered error={error} />;

  const offered = skeleton.bones.find(({ node }) => node === pickedBone.value && node !== active?.node);
  const joints = [
    { value: '', label: 'Not mapped' },
    ...skeleton.bones.map(({ node, name }) => ({ value: `#${node}`, label: withoutNamespace(name) })),
  ];
  const pick = (slot: Slot) => {
    setChosen(slot.bone);
    pickedBone.value = slot.node < 0 ? null : slot.node;
  };
  const assign = (slot: Slot, joint: string) => {
    setChosen(slot.bone);
    pickedBone.value = joint ? Number(joint.slice(1)) : null;
    void setJoint(slot.bone, joint);
  };
  const shown = map.slots.filter(({ bone }) => isIn(region, bone));
  const labelOf = ({ bone }: Slot) => inWords(region.endsWith('Hand') ? bone.replace(/^(left|right)/, '') : bone);
  return (
    <>
      <div class="stack map-figure">
        <Summary map={map} isDraft={isDraft} />
        <Segmented label="Part of the body" value={region} options={REGIONS} onChange={setRegion} />
        <BodyDiagram region={region} slots={map.slots} active={active?.bone} onPick={pick} />
        {active && offered ? (
          <Button look="primary" onClick={() => assign(active, `#${offered.node}`)}>
            <span class="clipped">{`Use ${withoutNamespace(offered.name)} as ${inWords(active.bone).toLowerCase()}`}</span>
          </Button>
        ) : (
          <Legend slots={map.slots} />
        )}
      </div>
      <div class="scroll grow map-slots">
        {shown.map((slot) => (
          <SlotRow
            key={slot.bone}
            slot={slot}
            label={labelOf(slot)}
            joints={joints}
            active={slot === active}
            onPick={() => pick(slot)}
            onChange={(joint) => assign(slot, joint)}
          />
        ))}
      </div>
      <MapActions object={object} isDraft={isDraft} discard={discard} />
    </>
  );
}
