import type { SceneFile } from '@sinew-animation/sinew/studio';
import { Play, Plus, Trash2 } from 'lucide-preact';
import { openApplyClip } from '../apply';
import { addToScene, applyTo, type Item, playInWords, playOn, removeFile, selectedModels } from '../explorer/actions';
import { secondsInWords, sizeInWords, usersOf } from '../explorer/objects';
import { Thumbnail } from '../explorer/thumbnail';
import { Button, Notice, NoticeText, Section, shortNumber, Waiting } from '../kit';
import { select, useAnswer } from '../state';
import type { ModelFacts } from './facts';
import { Origin, Summary } from './origin';

function Ways({ item }: { item: Item }) {
  const objects = selectedModels();
  if (item.kind === 'model')
    return (
      <Button look="primary" icon={Plus} onClick={() => addToScene(item)}>
        Add to scene
      </Button>
    );
  return (
    <div class="inspector-ways">
      <Button look="primary" icon={Play} disabled={objects.length === 0} onClick={() => playOn(item, objects)}>
        <span class="clipped">{playInWords()}</span>
      </Button>
      <Button onClick={() => applyTo(item)}>Apply to…</Button>
    </div>
  );
}

function OwnClips({ hash, clips }: { hash: string; clips: ModelFacts['clips'] }) {
  return (
    <Section title="Clips" actions={<span class="muted figures tally">{clips.length}</span>}>
      <div class="inspector-list scroll">
        {clips.map(({ name, duration }) => (
          <button
            key={name}
            type="button"
            class="item"
            title="Apply to…"
            onClick={() => openApplyClip({ source: { file: hash, clip: name } })}
          >
            <span class="grow clipped">{name}</span>
            <span class="muted figures">{secondsInWords(duration)}</span>
          </button>
        ))}
      </div>
    </Section>
  );
}

function Users({ hash }: { hash: string }) {
  const users = usersOf(hash);
  return (
    <Section title="Used by">
      {users.length === 0 ? (
        <>
          <p class="muted">Nothing yet. A saved .tpscene holds only the files that are used.</p>
          <Button look="danger" icon={Trash2} onClick={() => removeFile(hash)}>
            Remove from the Explorer
          </Button>
        </>
      ) : (
        <div class="inspector-list scroll">
          {users.map(([id, { name }]) => (
            <button key={id} type="button" class="item" onClick={() => select(id)}>
              <span class="clipped">{name}</span>
            </button>
          ))}
        </div>
      )}
    </Section>
  );
}

export function FileView({ hash, file }: { hash: string; file: SceneFile }) {
  const { value: facts, error, awaited } = useAnswer<ModelFacts>({ question: 'model_facts', file: hash }, []);
  const clip = file.kind === 'clip' ? facts?.clips[0] : undefined;
  return (
    <>
      <div class="stack inspector-file">
        <div class="row">
          <Thumbnail kind={file.kind} file={hash} />
          <div class="grow">
            <h3>{file.name}</h3>
            <p class="muted">{[facts?.format, sizeInWords(file.size)].filter(Boolean).join(' · ')}</p>
            {clip && (
              <p class="muted">
                {secondsInWords(clip.duration)} · {shortNumber(clip.fps, 2)} fps{file.loop && ' · loops'}
              </p>
            )}
          </div>
        </div>
        {clip && <p>{facts?.humanoid ? 'Plays on any humanoid.' : 'Plays on models that have its skeleton.'}</p>}
        {facts && !clip && <Summary facts={facts} />}
        {awaited && <Waiting file={awaited} />}
        {error && (
          <Notice tone="danger">
            <NoticeText notice={error} />
          </Notice>
        )}
        <Ways item={{ kind: file.kind, name: file.name, file: hash }} />
      </div>
      {facts && !clip && facts.clips.length > 0 && <OwnClips hash={hash} clips={facts.clips} />}
      {facts && <Origin facts={facts} />}
      <Users hash={hash} />
    </>
  );
}
