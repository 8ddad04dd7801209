import type { Edge } from "@baccarat/shared";

/** How steeply each band of a lifted edge rises from the felt, in degrees, from the fold outwards. */
export const CURVED = [64, 46, 32, 22, 14, 8];
export const FLAT = [0];

/** Bands overlap by this share of the card, or the felt would show between them. */
const SEAM = 0.004;

type Band = {
  clipPath: string;
  transformOrigin: string;
  transform: string;
  /** From 0 where the band lies flat to 1 where it stands upright. */
  "--shade": number;
};

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** Styles that cut a card's face into bands, and stand them end to end in an arc that rises from the fold. */
export function bend(edge: Edge, lifted: number, angles: readonly number[]): Band[] {
  const isUpright = edge === "top" || edge === "bottom";
  // Worked out for an edge that is pulled from the bottom or the right, and mirrored for the others.
  const way = edge === "bottom" || edge === "right" ? 1 : -1;
  const length = lifted / angles.length;
  let [along, height] = [1 - lifted, 0];
  return angles.map((degrees, index) => {
    const hinge = lifted - index * length;
    const cuts = [hinge - length - SEAM, 1 - hinge].map(percent);
    const [before, after] = way > 0 ? cuts : cuts.reverse();
    const origin = percent(way > 0 ? hinge : 1 - hinge);
    const shift = percent(way * (along - hinge));
    const lift = `calc(var(--card-width) * ${(height * (isUpright ? 1.4 : 1)).toFixed(4)})`;
    const radians = (degrees * Math.PI) / 180;
    along -= length * Math.cos(radians);
    height += length * Math.sin(radians);
    return {
      clipPath: isUpright ? `inset(${before} 0 ${after})` : `inset(0 ${after} 0 ${before})`,
      transformOrigin: isUpright ? `50% ${origin}` : `${origin} 50%`,
      transform: isUpright
        ? `translate3d(0, ${shift}, ${lift}) rotateX(${-way * degrees}deg)`
        : `translate3d(${shift}, 0, ${lift}) rotateY(${way * degrees}deg)`,
      "--shade": 1 - Math.cos(radians),
    };
  });
}
