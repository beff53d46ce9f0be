import type { Glue } from './bridge.js';

export function studioBinary(): URL;
export function studioParts(): Record<string, URL>;
export function studioGlue(): Promise<Glue>;
