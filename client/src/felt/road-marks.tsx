import type { BigRoadMark, Colour, DerivedRoad, RoadResult } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";

// Each mark is drawn in a cell of 20 by 20 about the origin.

function PairDots({ bankerPair, playerPair }: RoadResult): ReactElement {
  return (
    <>
      {bankerPair && <circle className="road-pair" data-side="banker" cx={-6.2} cy={-6.2} r={3} />}
      {playerPair && <circle className="road-pair" data-side="player" cx={6.2} cy={6.2} r={3} />}
    </>
  );
}

export function Bead({ result, text }: { result: RoadResult; text: string }): ReactElement {
  return (
    <>
      <circle className="road-dot" r={9} />
      <text className="road-bead-letter">{text}</text>
      <PairDots {...result} />
    </>
  );
}

export function BigRoadRing({ mark, initial }: { mark: BigRoadMark; initial: string | null }): ReactElement {
  return (
    <>
      {mark.winner !== "tie" && (
        <>
          <circle className="road-ring" r={7.6} />
          {initial && <text className="road-ring-letter">{initial}</text>}
        </>
      )}
      {mark.ties > 0 && <path className="road-tie" data-side="tie" d="M-8 8 8-8" />}
      {mark.ties > 1 && (
        <text className="road-ties" x={5} y={4}>
          {mark.ties}
        </text>
      )}
      <PairDots {...mark} />
    </>
  );
}

interface DerivedMarkProps {
  road: DerivedRoad;
  colour: Colour;
  /** Blue marks are then squarer, or broken, so that the two colours also differ in shape. */
  isColourBlind: boolean;
}

export function DerivedMark({ road, colour, isColourBlind }: DerivedMarkProps): ReactElement {
  const isPlain = colour === "red" || !isColourBlind;
  if (road === "cockroachPig")
    return <path className="road-slash" d={isPlain ? "M-7 7 7-7" : "M-7 7-3.5 3.5M3.5-3.5 7-7"} />;
  const half = road === "bigEyeBoy" ? 6.8 : 8;
  const className = road === "bigEyeBoy" ? "road-eye" : "road-dot";
  return <rect className={className} x={-half} y={-half} width={2 * half} height={2 * half} rx={isPlain ? half : 3} />;
}

export const SIDE_OF_COLOUR = { red: "banker", blue: "player" } as const;
