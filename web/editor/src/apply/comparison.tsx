// One clip in two fits, side by side. The library draws the frames, and they play as they come.
import type { Fit } from '@sinew-animation/sinew/studio';
import { Pause, Play } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { secondsInWords } from '../explorer/objects';
import { Badge, IconButton, Notice, NoticeText, Spinner, Waiting } from '../kit';
import { arrivals, ask, type Failure, failureOf, scene } from '../state';
import { type Figure, FITS } from './fits';
import { type ClipSource, keyOf } from './sources';

interface FilmFacts {
  frame_count: number;
  /** How much of the clip's `duration` is shown. */
  seconds: number;
  duration: number;
  panels: { fit: Fit; figures: Figure[] }[];
}

interface Film extends FilmFacts {
  /** It grows until it has `frame_count`. */
  pictures: ImageBitmap[];
}

interface ComparisonProps {
  object: string;
  source: ClipSource;
  /** What is shown beside the plain fit. */
  fit: Fit;
}

const FRAMES_AT_ONCE = 3;
// Arrowing down the list should not fit each clip on the way.
const SETTLE_MS = 120;
const SHOWN_FIGURES = ['slide', 'hover', 'sink', 'penetration'];

function useFilm({ object, source, fit }: ComparisonProps) {
  const [state, setState] = useState<{ film?: Film } & Failure>({});
  useEffect(() => {
    let wanted = true;
    const pictures: ImageBitmap[] = [];
    const question = { question: 'compare_fits', object, source, fits: ['plain', fit], count: FRAMES_AT_ONCE };
    const fetchFrames = async () => {
      for (let total = 1; wanted && pictures.length < total;) {
        const first = pictures.length;
        const { frames, ...facts } = await ask<FilmFacts & { frames: BlobPart[] }>({ ...question, first });
        pictures.push(...(await Promise.all(frames.map((jpeg) => createImageBitmap(new Blob([jpeg]))))));
        total = facts.frame_count;
        if (wanted && first === 0) setState({ film: { ...facts, pictures } });
      }
    };
    const fail = (error: unknown) => wanted && setState(failureOf(error));
    const timer = setTimeout(() => fetchFrames().catch(fail), SETTLE_MS);
    setState({});
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [object, scene.value.objects[object], keyOf(source), fit, arrivals.value]);
  return state;
}

function Screen({ film }: { film: Film }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [frame, setFrame] = useState(0);
  const [playing, setPlaying] = useState(() => !matchMedia('(prefers-reduced-motion: reduce)').matches);
  useEffect(() => {
    if (!playing) return;
    const next = (now: number) => (now + 1 < film.pictures.length ? now + 1 : (now + 1) % film.frame_count && now);
    const timer = setInterval(() => setFrame(next), (1000 * film.seconds) / film.frame_count);
    return () => clearInterval(timer);
  }, [playing]);
  useEffect(() => canvas.current?.getContext('2d')?.drawImage(film.pictures[frame], 0, 0), [frame]);

  const scrub = (to: number) => {
    setPlaying(false);
    setFrame(Math.min(to, film.pictures.length - 1));
  };
  const { width, height } = film.pictures[0];
  const part = film.seconds < film.duration ? `first ${film.seconds} of ` : '';
  return (
    <>
      <canvas ref={canvas} role="img" aria-label="The fits side by side" width={width} height={height} />
      <div class="row comparison-transport">
        <IconButton
          icon={playing ? Pause : Play}
          label={playing ? 'Pause' : 'Play'}
          onClick={() => setPlaying(!playing)}
        />
        <input
          class="grow"
          type="range"
          aria-label="Frame"
          max={film.frame_count - 1}
          value={frame}
          onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
        />
        <span class="muted figures">{part + secondsInWords(film.duration)}</span>
      </div>
    </>
  );
}

function Figures({ fit, figures }: FilmFacts['panels'][number]) {
  const label = FITS.find(({ value }) => value === fit)?.label;
  return (
    <div class="comparison-panel" role="group" aria-label={`${label} fit`}>
      <strong>{label}</strong>
      {figures
        .filter(({ name }) => SHOWN_FIGURES.includes(name))
        .map(({ name, value, limit, meaning, passed }) => (
          <Badge key={name} tone={passed ? undefined : 'danger'} title={`${meaning}. The limit is ${limit}.`}>
            {name} {value}
          </Badge>
        ))}
    </div>
  );
}

export function Comparison(props: ComparisonProps) {
  const { film, error, awaited } = useFilm(props);
  if (error)
    return (
      <Notice tone="danger">
        <NoticeText notice={error} />
      </Notice>
    );
  if (awaited) return <Waiting file={awaited} />;
  if (!film) return <Spinner label="Fitting the clip" />;
  return (
    <div class="comparison">
      <Screen film={film} />
      <div class="comparison-panels">
        {film.panels.map((panel) => (
          <Figures key={panel.fit} {...panel} />
        ))}
      </div>
    </div>
  );
}
