import { Refusal, type RoomDoor, type RoomInfo, type RoomProfile, startingBalanceOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { callApi } from "../../connection/api.ts";
import { NameForm } from "../../features/account/name-form.tsx";
import { type Player, playAs, switchPlayer, useKnownPlayers } from "../../features/player/players.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { withIdempotencyKey } from "../../features/requests/idempotency.ts";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";

interface EntryProps {
  room: RoomInfo | RoomDoor;
  player: Player | null;
  onEntered: () => void;
}

/** The way in for one who has the room's link or code. It takes a press, since chat apps open links too. */
export function Door({ room, player, onEntered }: EntryProps): ReactElement {
  const { run, isBusy, error } = useAttempt();
  const enter = ({ token }: Player): Promise<void> =>
    run(() => callApi("POST /rooms/:room/guests", { room: room.id, bearer: token }).then(onEntered));
  if (room.door !== "open" && !("isHost" in room && room.isHost)) return <Notice>{t(`room:door.${room.door}`)}</Notice>;
  return (
    <>
      {player ? (
        <Button kind="primary" busy={isBusy} onClick={() => enter(player)}>
          {t("room:joinAs", player)}
        </Button>
      ) : (
        <NameForm
          action={t("room:join")}
          among={"tables" in room ? room.tables.flatMap(({ people }) => people) : []}
          onNamed={enter}
        />
      )}
      <ErrorNotice error={error} />
      {"contest" in room && (
        <small className="soft">{t("room:ownChips", { amount: startingBalanceOf(room, room.contest) })}</small>
      )}
    </>
  );
}

interface ClaimProps extends EntryProps {
  code: string;
  /** The guest that this tab's player already has here. */
  me: RoomProfile | null;
  onDismiss: () => void;
}

/** Shown if a used card is this player's, since several people may share a browser. */
function Holder({ room, code, player }: { room: string; code: string; player: Player }): ReactElement | null {
  const { data: card } = useFetched("POST /rooms/:room/claims/preview", { room, body: { code }, bearer: player.token });
  return (
    card && (
      <Button kind="primary" onClick={() => playAs(player)}>
        {t("room:joinAs", { name: card.name })}
      </Button>
    )
  );
}

/** Redeems an entry card, or a host's link back to a guest's chips. */
export function Claim({ room, player, me, code, onEntered, onDismiss }: ClaimProps): ReactElement {
  const { run, isBusy, error } = useAttempt();
  const input = { room: room.id, body: { code } };
  const preview = useFetched("POST /rooms/:room/claims/preview", { ...input, bearer: player?.token });
  const claimAs = ({ token }: Player): Promise<void> =>
    callApi("POST /rooms/:room/claims", { ...input, bearer: token }).then(onEntered);
  const others = useKnownPlayers().filter(({ id }) => id !== player?.id);
  const card = preview.data;
  if (preview.error && !isBusy) {
    return (
      <>
        {preview.error.code === "card-used" ? (
          <>
            <Notice tone="warn">{t("room:cardOpened")}</Notice>
            {others.map((other) => (
              <Holder key={other.id} room={room.id} code={code} player={other} />
            ))}
            <p>{t("room:cardMove")}</p>
          </>
        ) : (
          <ErrorNotice error={preview.error.code === "bad-link" ? t("room:badCode") : preview.error} />
        )}
        <Button onClick={onDismiss}>{t("common:dismiss")}</Button>
      </>
    );
  }
  if (!card) return <p className="soft">{t("common:loading")}</p>;
  if (card.unnamed && !player)
    return <NameForm action={t("room:join")} onNamed={(named) => run(() => claimAs(named))} />;

  const claimAsNewPlayer = async (): Promise<void> => {
    if (card.unnamed) return switchPlayer();
    const body = { name: card.name };
    const player = await withIdempotencyKey(`player for ${card.id}`, async (idempotencyKey) => {
      const made = await callApi("POST /players", { body, idempotencyKey });
      // Kept before the claim, whose answer may be lost.
      playAs(made);
      return made;
    });
    await claimAs(player);
  };
  const claim = async (): Promise<void> => {
    // A second card on one phone is a second person, and must not retire the first.
    if (!player || (me && card.unclaimed)) return claimAsNewPlayer();
    await claimAs(player).catch((thrown: unknown) => {
      if (!(thrown instanceof Refusal && thrown.error.code === "already-playing")) throw thrown;
      return claimAsNewPlayer();
    });
  };
  const name = card.unnamed && !me ? player?.name : card.name;
  return (
    <>
      <p>{t(card.unclaimed ? "room:cardText" : "room:linkText", { name: card.name })}</p>
      {me && <Notice>{t("room:alreadyHere", me)}</Notice>}
      <Button kind="primary" busy={isBusy} onClick={() => run(claim)}>
        {t("room:joinAs", { name })}
      </Button>
      <ErrorNotice error={error} />
    </>
  );
}
