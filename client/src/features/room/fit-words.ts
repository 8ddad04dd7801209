const SMALLEST = 0.5;

/** A font size at which no word of a name is broken, on a line that holds so many letters at full size. */
export function sizeToFit(name: string, letters: number): string {
  const words = name.split(/[\s\p{Script=Han}-]/u);
  const longest = Math.max(letters, ...words.map(({ length }) => length));
  return `${Math.max(SMALLEST, letters / longest)}em`;
}
