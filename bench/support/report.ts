// Printing a suite's figures beside their targets.
import os from 'node:os';

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** The measurements that the value comes from. */
  detail?: string;
  atLeast?: number;
  atMost?: number;
}

export const wantsJson = process.argv.includes('--json');

export const rounded = (value: number): string => String(Number(value.toPrecision(3)));

function verdict({ value, atLeast, atMost }: Figure): string {
  if (atLeast !== undefined) return `${value >= atLeast ? 'meets' : 'MISSES'} at least ${String(atLeast)}`;
  if (atMost !== undefined) return `${value <= atMost ? 'meets' : 'MISSES'} at most ${String(atMost)}`;
  return '';
}

export function printTable(rows: string[][]): void {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of rows) console.log(row.map((cell, column) => cell.padEnd(width(column))).join('  ').trimEnd());
}

/** Prints a table, or with --json the same figures as an object. */
export function report(title: string, figures: Figure[]): void {
  const processor = os.cpus()[0]?.model ?? 'an unknown processor';
  if (wantsJson) {
    console.log(JSON.stringify({ title, processor, figures }, null, 2));
    return;
  }
  console.log(`\n${title}, on ${processor}`);
  printTable(figures.map((f) => [f.name, `${rounded(f.value)} ${f.unit}`, verdict(f), f.detail ?? '']));
}
