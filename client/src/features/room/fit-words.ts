const SMALLEST = 0.5;

/** A font size at which a name's words stay whole, if that is readable, on a line of so many letters at full size. */
export function sizeToFit(name: string, letters: number): string {
  const words = name.split(/[\s\p{Script=Han}-]/u);
  const longest = Math.max(letters, ...words.map(({ length }) => length));
  return `max(${Math.max(SMALLEST, letters / longest)}em, var(--smallest) * 1.1)`;
}
