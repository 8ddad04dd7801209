import { GOOD_ROADS, goodRoadsOf, type LobbyTable } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useSearchParams } from "wouter";
import { useText } from "../../i18n/text.ts";
import { ChoiceField } from "../../ui/field.tsx";

const CHOICES = ["any", ...GOOD_ROADS] as const;

type Choice = (typeof CHOICES)[number];

/** The choice is in the address, so that it outlasts a reload and a visit to a table. */
export function useRoadFilter(): Choice | undefined {
  const [search] = useSearchParams();
  return CHOICES.find((each) => each === search.get("road"));
}

export function passesFilter({ results }: LobbyTable, choice: Choice | undefined): boolean {
  return !choice || goodRoadsOf(results).some((name) => choice === "any" || name === choice);
}

export function RoadFilter(): ReactElement {
  const t = useText("goodRoad");
  const [search, setSearch] = useSearchParams();
  const choose = (road: string): void => {
    const others = [...search].filter(([name]) => name !== "road");
    setSearch(road ? [...others, ["road", road]] : others, { replace: true });
  };
  return (
    <div className="road-filter">
      <ChoiceField
        label={t("title")}
        value={useRoadFilter() ?? ""}
        options={["", ...CHOICES]}
        nameOf={(choice) => t(choice || "all")}
        onChange={choose}
      />
      <small className="soft">{t("predictNothing")}</small>
    </div>
  );
}
