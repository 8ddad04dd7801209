const SIDE = 96;
/** Lettering beside a large emblem is a small part of the whole outline. */
const LEAST_SHARE = 0.1;

/** Whether a picture is "dark", "light", both or neither where it meets its clear parts. Takes RGBA bytes. */
function edgeTones(pixels: Uint8ClampedArray): string {
  const lightness: number[] = [];
  for (let at = 4; at < pixels.length; at += 4) {
    const [before = 0, red = 0, green = 0, blue = 0, alpha = 0] = pixels.subarray(at - 1, at + 4);
    if (before < 64 && alpha >= 64) lightness.push(0.3 * red + 0.6 * green + 0.1 * blue);
  }
  const has = (isOfTone: (each: number) => boolean): boolean =>
    lightness.filter(isOfTone).length > lightness.length * LEAST_SHARE;
  return `${has((each) => each < 100) ? "dark" : ""} ${has((each) => each > 190) ? "light" : ""}`.trim();
}

/** A sheet of cards shows the same logo many times. */
const known = new Map<string, string>();

export function edgesOf(image: HTMLImageElement): string {
  if (!known.has(image.src)) {
    const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    context.drawImage(image, 0, 0, SIDE, SIDE);
    known.set(image.src, edgeTones(context.getImageData(0, 0, SIDE, SIDE).data));
  }
  return known.get(image.src) as string;
}
