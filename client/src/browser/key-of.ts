/**
 * The Latin letter or digit, in lower case, that is printed on a key, whatever layout is in use: a Russian "и" is
 * "b", and a French "&" is "1". Any other key gives its usual name.
 */
export function keyOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  const [, letter, digit] = /^(?:Key([A-Z])|Digit(\d))$/.exec(code) ?? [];
  // Latin layouts move punctuation onto letter keys, and it stays punctuation.
  const isLatinSign = /^[ -~]$/.test(key);
  return digit ?? (letter && !isLatinSign ? letter.toLowerCase() : key);
}
