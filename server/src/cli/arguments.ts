import { InvalidArgumentError } from "commander";

/** A parser for an option that takes a whole number within bounds. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*(\d+|\d{1,3}([,_ ]\d{3})+)\s*$/.test(text) ? Number(text.replace(/\D/g, "")) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It takes a whole number from ${min} to ${max}.`);
  };
}

/** A parser for an option that takes a length of time in days, such as 30 or 0.5. Empty gives 0, for none. */
export function days(text: string): number {
  // Compose passes on a variable that is not set as an empty one.
  if (text === "") return 0;
  const value = /^\s*\d*\.?\d+\s*$/.test(text) ? Number(text) : 0;
  if (value > 0) return value;
  throw new InvalidArgumentError("It takes a number of days above 0, such as 30. Leave it out to keep everything.");
}

/** A parser for an option that takes a server's address. */
export function origin(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new InvalidArgumentError("It takes an address such as https://baccarat.example.");
}

/** The same, where dropping a path would make links that lead to a blank page. */
export function wholeOrigin(text: string): string {
  const whole = origin(text);
  if (/^\/*$/.test(new URL(text).pathname)) return whole;
  throw new InvalidArgumentError(
    "The pages cannot be served under a path. Give them a host name or a port of their own.",
  );
}
