import type { Position } from "@baccarat/shared";

/** How a card lies. One that is `held` is face down and waits to be squeezed; only one that is `up` counts. */
export type Face = "down" | "held" | "turning" | "up";
export type Faces = Partial<Record<Position, Face>>;
