import { codeOnUse } from "../../requests/fetched-on-use.tsx";
import { withHeatTexts } from "../../room/results.tsx";

/** What a guest's pages add for a tournament. */
export const useHeatParts = codeOnUse(async () => (await withHeatTexts(import("./parts.ts"))).HEAT_PARTS);
