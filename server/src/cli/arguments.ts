import { InvalidArgumentError } from "commander";
import { isOwnSegment } from "../http/paths.ts";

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

/** The same with its path, for a server that may be under one. */
export function address(text: string): string {
  return origin(text) + new URL(text).pathname.replace(/\/+$/, "");
}

/** The same, for the address that this server is to answer at. */
export function publicUrl(text: string): string {
  const whole = address(text);
  const path = whole.slice(origin(text).length);
  if (!/^(\/[\w.~-]+)*$/.test(path))
    throw new InvalidArgumentError("Its path may have only ASCII letters, digits and - _ . ~ between single slashes.");
  const [, first] = path.split("/");
  // A request that a proxy has stripped could not be told from one that it has not.
  if (first && isOwnSegment(first))
    throw new InvalidArgumentError(`Its path cannot begin with /${first}, which is one of the server's own.`);
  return whole;
}
