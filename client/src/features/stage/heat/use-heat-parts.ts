import { lazyCode } from "../../requests/lazy.tsx";
import { withHeatTexts } from "../../room/results.tsx";

/** What a guest's pages add for a tournament. */
export const useHeatParts = lazyCode(async () => (await withHeatTexts(import("./parts.ts"))).HEAT_PARTS);
