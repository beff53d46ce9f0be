// Opening large scenes, and sharing one among few and many peers through `sinew serve` on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { program, run, temporaryFolder } from '../support/measure.js';
import { report, rounded } from '../support/report.js';

interface Sharing {
  median: number;
  p99: number;
  beats: number;
  others: number;
  agree: boolean;
}

const bench = (...words: (string | number)[]): string => run(program('scene_bench'), words.map(String));
const ms = (seconds: number): string => `${rounded(seconds * 1000)} ms`;

function crowd(count: number): string {
  const file = path.join(temporaryFolder(), 'crowd.tpscene');
  bench('make', file, count);
  return file;
}

const openingSeconds = (count: number): number => (JSON.parse(bench('open', crowd(count), count)) as { seconds: number }).seconds;

async function share(peers: number): Promise<Sharing> {
  const server = spawn(program('sinew'), ['serve', crowd(200), '--json'], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = (await once(readline.createInterface(server.stdout), 'line')) as string[];
    const link = new URL((JSON.parse(line) as { link: string }).link);
    const result = JSON.parse(bench('share', link.port, `${link.pathname}scene`, peers)) as Sharing;
    if (!result.agree) throw new Error('the peers ended with different scenes');
    return result;
  } finally {
    server.kill();
    await once(server, 'close');
  }
}

const [small, large] = [200, 2000].map(openingSeconds);
const few = await share(2);
const many = await share(32);
const latency = `${ms(many.p99)} against ${ms(few.p99)}; medians ${ms(many.median)} and ${ms(few.median)}`;
report('Scenes', [
  { name: 'Until all see an edit, 99th percentile, 32 peers', value: many.p99 / few.p99, unit: '× 2 peers', atMost: 5, detail: latency },
  { name: 'Messages while playing, heartbeats aside', value: few.others + many.others, unit: '', atMost: 0, detail: `${String(few.beats + many.beats)} heartbeats` },
  { name: 'Opening 2,000 characters', value: large / small, unit: '× 200', atMost: 12, detail: `${ms(large)} against ${ms(small)}` },
]);
