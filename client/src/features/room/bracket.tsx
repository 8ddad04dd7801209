import { type Contest, type Heat, isHeatOn, seatInHeat } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useState } from "preact/compat";
import { Link } from "wouter";
import { HeatCard } from "../../felt/heat-stacks.tsx";
import { heatName } from "../../felt/heat-wording.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogButton } from "../../ui/dialog.tsx";
import { ErrorNotice, LoadingOrError } from "../requests/error-notice.tsx";
import { Pager } from "../requests/pager.tsx";
import { stageName } from "./contest-text.tsx";
import type { WatchedRoom } from "./use-room.ts";
import { useStages, useTableNames } from "./use-stages.ts";

const HEATS_A_PAGE = 12;

interface HeatsProps {
  room: WatchedRoom;
  heats: Heat[];
  you?: string | undefined;
  actionOf: (heat: Heat) => ReactNode;
}

/** A page at a time, with the reader's own heat first. */
function Heats({ room, heats, you, actionOf }: HeatsProps): ReactElement {
  const [page, setPage] = useState(1);
  const nameOf = useTableNames(room);
  const isOwn = (heat: Heat): number => Number(!!seatInHeat(heat, you));
  const items = [...heats].sort((a, b) => isOwn(b) - isOwn(a)).slice((page - 1) * HEATS_A_PAGE, page * HEATS_A_PAGE);
  const newer = page > 1 ? () => setPage(page - 1) : null;
  const older = page * HEATS_A_PAGE < heats.length ? () => setPage(page + 1) : null;
  return (
    <>
      <div className="heat-cards">
        {items.map((heat) => (
          <HeatCard key={heat.number} heat={heat} you={you} at={nameOf(heat)}>
            {actionOf(heat)}
          </HeatCard>
        ))}
      </div>
      <Pager pages={{ shown: { number: page, items }, isTurning: false, error: null, newer, older }} isRanking />
    </>
  );
}

/** One stage's heats: the latest, unless the reader picks another. */
export function Stages({
  contest,
  stages,
  ...rest
}: Omit<HeatsProps, "heats"> & { contest: Contest; stages: { heats: Heat[] }[] }): ReactElement {
  const [picked, setPicked] = useState<number | null>(null);
  const shown = picked ?? stages.length;
  return (
    <>
      {stages.length > 1 && (
        <div className="row">
          {stages
            .map((_, index) => index + 1)
            .map((number) => (
              <Button
                key={number}
                small
                aria-pressed={number === shown}
                onClick={() => setPicked(number === stages.length ? null : number)}
              >
                {stageName(contest, number)}
              </Button>
            ))}
        </div>
      )}
      <Heats key={shown} heats={stages[shown - 1]?.heats ?? []} {...rest} />
    </>
  );
}

/** It leads to a seat for one of the heat's players, and to watching for anyone else. */
export function HeatLink({
  heat,
  isOwn,
}: {
  heat: Pick<Heat, "table" | "isFinal" | "stage" | "number">;
  isOwn?: boolean;
}): ReactElement {
  return (
    <Link href={`/tables/${heat.table}`} className={`button button-small ${isOwn ? "button-primary" : ""}`}>
      {isOwn ? t("heat:goToTable") : t("heat:watch", { name: heatName(heat) })}
    </Link>
  );
}

interface BracketProps {
  room: WatchedRoom;
  contest: Contest;
  you?: string | undefined;
  /** The heat of the table on screen, as far as that has shown it. */
  here?: Heat | null | undefined;
  isPaused?: boolean;
}

export function Bracket({ room, contest, you, here, isPaused }: BracketProps): ReactElement {
  const { data, error } = useStages(room, contest, { isPaused });
  const isHere = ({ stage, number }: Heat): boolean => stage === here?.stage && number === here.number;
  const stages = data?.map(({ heats }) => ({ heats: heats.map((heat) => (here && isHere(heat) ? here : heat)) }));
  const actionOf = (heat: Heat): ReactNode =>
    isHeatOn(heat) && !isHere(heat) && <HeatLink heat={heat} isOwn={!!seatInHeat(heat, you)?.isPlaying} />;
  const { inTurn, secretBets } = contest.heats ?? {};
  const rules = [
    t("heat:rules.forfeit"),
    inTurn && t("heat:rules.inTurn"),
    secretBets && t("heat:rules.secret"),
    t("heat:rules.level"),
  ];
  return (
    <>
      {stages && <ErrorNotice error={error} />}
      {stages && <Stages {...{ room, contest, stages, you, actionOf }} />}
      {!stages && (here ? <HeatCard heat={here} you={you} /> : <LoadingOrError error={error} />)}
      <small className="note">{rules.filter(Boolean).join(" ")}</small>
    </>
  );
}

export function BracketButton(props: BracketProps): ReactElement {
  return (
    <DialogButton small icon="cup" label={t("contest:bracket")}>
      {(close) => (
        <Dialog title={t("contest:bracket")} wide onClose={close}>
          <Bracket {...props} />
        </Dialog>
      )}
    </DialogButton>
  );
}
