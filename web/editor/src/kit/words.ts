export const countOf = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** The stem, or if that is taken, the stem and the lowest number that makes it new. */
export function freeName(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); ++number) name = `${stem} ${number}`;
  return name;
}
