import type { ComponentChildren } from 'preact';
import { Badge, countOf, SafeLink, Section } from '../kit';
import type { ModelFacts, Step } from './facts';

/** A row of a `<dl class="facts">`. With nothing to show, it is left out. */
function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  if (!children) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function Summary({ facts }: { facts: ModelFacts }) {
  const rig = facts.joints === 0 ? 'No skeleton' : `${countOf(facts.joints, 'joint')} · not a humanoid`;
  const build = [
    `${facts.height.toFixed(2)} m`,
    countOf(facts.triangles, 'triangle'),
    countOf(facts.materials, 'material'),
  ];
  return (
    <div class="summary">
      <p title={facts.no_humanoid}>{facts.humanoid ?? rig}</p>
      {facts.triangles > 0 && <p class="muted">{build.join(' · ')}</p>}
    </div>
  );
}

function LastStep({ tool = '', model, version, source, date }: Step) {
  const maker = [model, version].filter(Boolean).join(' ');
  return (
    <>
      {source ? `${tool} from ${source}` : tool}
      <p class="muted">{[maker, date].filter(Boolean).join(' · ')}</p>
    </>
  );
}

function Term({ label, binds, words }: { label: string; binds: boolean; words?: [string, string] }) {
  const [free, bound] = words ?? ['Allowed', 'Not allowed'];
  return <Fact label={label}>{binds ? <Badge tone="warning">{bound}</Badge> : free}</Fact>;
}

/** `steps` are those that the scene has added to the file's own. */
export function Origin({ facts, steps = [] }: { facts: ModelFacts; steps?: readonly Step[] }) {
  const { licence, vrm } = facts;
  const last = steps.at(-1) ?? facts.history.at(-1);
  return (
    <Section title={vrm ? 'Licence and VRM meta' : 'Licence'}>
      <dl class="facts">
        <Fact label="Licence">{licence.name || 'Not stated'}</Fact>
        <Fact label="Conditions">
          {licence.conditions.length > 0 && <span class="conditions">{licence.conditions.join(', ')}</span>}
        </Fact>
        <Fact label="Title">{licence.title}</Fact>
        <Fact label="Authors">{licence.authors.join(', ')}</Fact>
        <Fact label="Copyright">{licence.copyright}</Fact>
        {vrm && (
          <>
            <Term label="Commercial use" binds={licence.non_commercial} />
            <Term label="Redistribution" binds={licence.no_redistribution} />
            <Term label="Modification" binds={licence.no_modification} />
            <Term label="Credit" binds={licence.needs_credit} words={['Not required', 'Required']} />
          </>
        )}
        <Fact label="Link">{licence.url && <SafeLink address={licence.url} />}</Fact>
        <Fact label="Last step">{last && <LastStep {...last} />}</Fact>
        <Fact label="Prompt">{facts.history.findLast(({ prompt }) => prompt)?.prompt}</Fact>
      </dl>
    </Section>
  );
}
