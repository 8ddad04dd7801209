import { faceDown, heldHand, POSITIONS, type Position, type TableView } from "@baccarat/shared";

/** How a card lies. One that is `held` is face down in a guest's hands; only one that is `up` counts. */
export type Face = "down" | "held" | "turning" | "up";
export type Faces = Partial<Record<Position, Face>>;

/** For a screen that shows a table as it stands, with no pace of its own. */
export function facesOf(felt: Pick<TableView, "hands" | "squeeze">): Faces {
  const [down, held = []] = [faceDown(felt), heldHand(felt)?.positions];
  return Object.fromEntries(
    POSITIONS.map((position) => [position, held.includes(position) ? "held" : down.includes(position) ? "down" : "up"]),
  );
}
