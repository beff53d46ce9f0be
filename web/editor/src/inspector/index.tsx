import { MousePointerClick } from 'lucide-preact';
import { sizeInWords } from '../explorer/objects';
import { countOf, Empty, Field, NumberField, PanelHeader, Section, TextField } from '../kit';
import { run, scene, selected, selectedFile } from '../state';
import { FileView } from './file-view';
import './inspector.css';
import { ObjectView } from './object-view';

function SceneView() {
  const { settings, objects, files } = scene.value;
  const { name = '', gravity = 9.81, ground = 0 } = settings;
  const sizes = Object.values(files).map(({ size }) => size);
  const command = 'set_scene';
  return (
    <>
      <Section title="Scene">
        <Field label="Name">
          <TextField
            label="Scene name"
            placeholder="Untitled"
            value={name}
            onChange={(name) => run({ command, name })}
          />
        </Field>
        <Field label="Gravity">
          <NumberField
            label="Gravity"
            min={0}
            max={1000}
            value={gravity}
            onChange={(gravity) => run({ command, gravity })}
          />
          <span class="muted unit">m/s²</span>
        </Field>
        <Field label="Ground" hint="Its height">
          <NumberField label="Ground" value={ground} onChange={(ground) => run({ command, ground })} />
          <span class="muted unit">m</span>
        </Field>
        <p class="muted">
          {countOf(Object.keys(objects).length, 'object')} · {countOf(sizes.length, 'file')} ·{' '}
          {sizeInWords(sizes.reduce((sum, size) => sum + size, 0))}
        </p>
      </Section>
      <div class="grow">
        <Empty icon={MousePointerClick} title="Nothing is selected">
          Click a character in the viewport, or anything in the Explorer.
        </Empty>
      </div>
    </>
  );
}

function View() {
  const [hash, id] = [selectedFile.value, selected.value];
  if (hash) return <FileView key={hash} hash={hash} file={scene.value.files[hash]} />;
  return id ? <ObjectView key={id} id={id} object={scene.value.objects[id]} /> : <SceneView />;
}

export function Inspector() {
  return (
    <div class="inspector fill">
      <PanelHeader title="Inspector" />
      <div class="fill scroll">
        <View />
      </div>
    </div>
  );
}
