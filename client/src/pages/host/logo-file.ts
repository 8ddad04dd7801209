import { logoTypeOf, MAX_LOGO_BYTES, Refusal } from "@baccarat/shared";

/** Enough for a poster, and small enough for every phone to fetch. */
const LONGEST_SIDE = 480;
/** At this size any PNG is within the limit. */
const SAFE_SIDE = 340;

function hasClearParts({ data }: ImageData): boolean {
  return data.some((value, index) => index % 4 === 3 && value < 255);
}

/** A picture of any size as a small one, upright and without its metadata. Anything else is refused by its name. */
export async function logoFrom(file: File): Promise<Blob> {
  const refusal = (rule: string): Refusal => new Refusal("invalid", { rule, name: file.name });
  if (!logoTypeOf(new Uint8Array(await file.slice(0, 12).arrayBuffer()))) throw refusal("file");
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    throw refusal("damaged");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return shrink(image, LONGEST_SIDE);
}

async function shrink(image: HTMLImageElement, longestSide: number): Promise<Blob> {
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale))) as [
    number,
    number,
  ];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const encode = (type: string): Promise<Blob> =>
    new Promise((resolve) => canvas.toBlob((blob) => resolve(blob as Blob), type, 0.85));
  const png = await encode("image/png");
  // A JPEG would turn the clear parts black.
  if (hasClearParts(context.getImageData(0, 0, width, height))) {
    return png.size > MAX_LOGO_BYTES && longestSide > SAFE_SIDE ? shrink(image, SAFE_SIDE) : png;
  }
  const jpeg = await encode("image/jpeg");
  return png.size <= jpeg.size ? png : jpeg;
}
