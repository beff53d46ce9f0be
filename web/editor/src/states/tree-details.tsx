import { ArrowUp, ChevronDown, ChevronRight, Trash2, X } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button, Field, IconButton, NumberField, PanelHeader, Section, Select, TextField } from '../kit';
import type { TreeProps } from './diagram';
import { Flag, MotionFields, MotionSelect, OpenTreeButton } from './fields';
import { is1d, is2d, namesOf, optionsOf, type Spacing, TREE_TYPES } from './graph';
import { FaultList } from './top-bar';
import { TreeParameter } from './tree-parameter';
import { colourOf } from './weights';

const THRESHOLDS = optionsOf<Spacing>({
  even: 'Evenly spaced',
  given: 'By hand',
  speed: 'By clip speed',
  turning: 'By clip turning',
});
const POSITIONS = optionsOf<Spacing>({ given: 'By hand', velocity: 'By clip velocity' });

function ChildPlace({ context, tree, setChild, index }: TreeProps & { index: number }) {
  const [[x, y], number] = [tree.places[index], index + 1];
  const set = (value: object) => void setChild(index, value);
  if (is1d(tree))
    return <NumberField label={`Threshold ${number}`} value={x} onChange={(threshold) => set({ threshold })} />;
  if (tree.type === 'direct') {
    const [path, { parameter }] = [['trees', tree.name, 'children', index], tree.children[index]];
    return (
      <TreeParameter context={context} label={`Weight ${number}`} path={path} member="parameter" value={parameter} />
    );
  }
  return (
    <div class="row">
      <NumberField label={`X ${number}`} value={x} onChange={(next) => set({ position: [next, y] })} />
      <NumberField label={`Y ${number}`} value={y} onChange={(next) => set({ position: [x, next] })} />
    </div>
  );
}

function ChildRow(props: TreeProps & { index: number }) {
  const { context, tree, index, onPick } = props;
  const [child, isOpen] = [tree.children[index], index === props.picked];
  const path = ['trees', tree.name, 'children'];
  const set = (value: object) => void props.setChild(index, value);

  const moveUp = async () => (await context.move([...path, index], [...path, index - 1])) && onPick(index - 1);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void (isOpen && element.current?.scrollIntoView({ block: 'nearest' })), [isOpen]);
  return (
    <div ref={element} class="states-child stack" style={{ borderColor: colourOf(index) }}>
      <div class="row">
        <IconButton
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`Settings of child ${index + 1}`}
          aria-expanded={isOpen}
          onClick={() => onPick(isOpen ? -1 : index)}
        />
        <MotionSelect label={`Motion ${index + 1}`} context={context} motion={child} set={set} />
        {child.tree && <OpenTreeButton context={context} name={child.tree} />}
        <ChildPlace {...props} />
      </div>
      {isOpen && (
        <div class="stack states-settings">
          <MotionFields context={context} motion={child} set={set} />
          <div class="row">
            {(!is1d(tree) || tree.spacing === 'even') && (
              <Button icon={ArrowUp} disabled={index === 0} onClick={() => void moveUp()}>
                Move up
              </Button>
            )}
            <Button icon={X} onClick={() => void props.removeChild(index)}>
              Remove the child
            </Button>
          </div>
        </div>
      )}
    </div>
  );
}

function Spacings({ tree, set }: { tree: TreeProps['tree']; set: (value: object) => void }) {
  const [label, [first, last]] = [is1d(tree) ? 'Thresholds' : 'Positions', tree.range];
  const spacing = tree.byClips && tree.spacing === 'given' ? 'speed' : tree.spacing;
  return (
    <>
      <Field label={label}>
        <Select
          label={label}
          value={spacing}
          options={is1d(tree) ? THRESHOLDS : POSITIONS}
          onChange={(next) => set({ spacing: next })}
        />
      </Field>
      {spacing === 'even' && (
        <Field label="From, to">
          <NumberField label="First threshold" value={first} onChange={(next) => set({ range: [next, last] })} />
          <NumberField label="Last threshold" value={last} onChange={(next) => set({ range: [first, next] })} />
        </Field>
      )}
    </>
  );
}

export function TreeDetails(props: TreeProps) {
  const { context, tree } = props;
  const path = ['trees', tree.name];
  const set = (value: object) => void context.set(path, value);
  const rename = (name: string) => {
    const { trees } = context.place;
    if (!namesOf(context.graph.trees).includes(name)) context.go({ trees: trees.with(-1, [tree.name, name]) });
    set({ name });
  };
  const parameterField = (label: string, member: 'parameter' | 'parameterY') => (
    <Field label={label}>
      <TreeParameter context={context} label={label} path={path} member={member} value={tree[member]} />
    </Field>
  );
  const isDirect = tree.type === 'direct';
  return (
    <>
      <PanelHeader title="Blend tree">
        <IconButton icon={Trash2} label="Remove the tree" onClick={() => void context.remove(path)} />
      </PanelHeader>
      <div class="stack padded states-block states-tree">
        <Field label="Name">
          <TextField label="Tree name" value={tree.name} onChange={rename} />
        </Field>
        <Field label="Type">
          <Select
            label="Tree type"
            value={tree.type}
            options={optionsOf(TREE_TYPES)}
            onChange={(type) => set({ type })}
          />
        </Field>
        {!isDirect && parameterField(is2d(tree) ? 'Across' : 'Parameter', 'parameter')}
        {is2d(tree) && parameterField('Up', 'parameterY')}
        {!isDirect && <Spacings tree={tree} set={set} />}
        <div class="row wrap states-flags">
          {isDirect ? (
            <Flag
              label="Normalise"
              hint="Divides the weights by their sum"
              value={tree.normalise}
              onChange={(normalise) => set({ normalise })}
            />
          ) : (
            <>
              <Flag
                label="Keep step"
                hint="Lines gaits up by their footfalls"
                value={tree.keepStep}
                onChange={(keepStep) => set({ keepStep })}
              />
              <Flag
                label="Match speed"
                hint="Plays at the rate at which the feet cover the parameters' velocity"
                disabled={tree.type === 'speed'}
                value={tree.matchSpeed || tree.type === 'speed'}
                onChange={(matchSpeed) => set({ matchSpeed })}
              />
            </>
          )}
        </div>
      </div>
      <Section title="Children">
        {tree.children.map((_, index) => (
          <ChildRow key={index} {...props} index={index} />
        ))}
        {tree.children.length === 0 && <p class="muted">None yet.</p>}
      </Section>
      <FaultList faults={context.faults.filter((fault) => fault.tree === tree.name)} />
    </>
  );
}
