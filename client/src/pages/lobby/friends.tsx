import { CODE_LENGTH, PRIVATE_TABLE, Refusal, tidyCode, VARIANT_IDS, type VariantId } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Link, useLocation } from "wouter";
import { linkIn } from "../../browser/typed-links.ts";
import { callApi } from "../../connection/api.ts";
import { NameForm } from "../../features/account/name-form.tsx";
import type { Player } from "../../features/player/players.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { withIdempotencyKey } from "../../features/requests/idempotency.ts";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { RoomCode } from "../../features/room/brand.tsx";
import { lobbyOf } from "../../features/room/paths.ts";
import { Emblem } from "../../felt/emblem.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";

function GamePicker({ chosen, onChoose }: { chosen: VariantId; onChoose: (game: VariantId) => void }): ReactElement {
  return (
    <fieldset className="game-picker stack stack-tight" aria-label={t("room:game")}>
      {VARIANT_IDS.map((variant) => (
        <label key={variant} className="felt" data-variant={variant} data-chosen={variant === chosen}>
          <input
            type="radio"
            className="cover-input"
            name="game"
            checked={variant === chosen}
            onChange={() => onChoose(variant)}
          />
          <Emblem variant={variant} />
          <span>
            <b>{t(`game:variant.${variant}`)}</b> <small>{t(`room:games.${variant}`)}</small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

function OpenPrivateTable({ player }: { player: Player | null }): ReactElement {
  const [, navigate] = useLocation();
  const { run, isBusy, error } = useAttempt();
  const [isChoosing, setChoosing] = useState(false);
  const [variant, setVariant] = useState<VariantId>("mini");
  const open = ({ id, token: bearer, name }: Player): Promise<void> =>
    run(async () => {
      const table = await withIdempotencyKey(`room of ${id}`, async (idempotencyKey) => {
        const body = { name: t("room:defaultName", { name }) };
        const room = await callApi("POST /rooms", { bearer, idempotencyKey, body });
        const spec = { ...PRIVATE_TABLE, variant };
        return callApi("POST /rooms/:room/tables", { room: room.id, bearer, idempotencyKey, body: spec });
      });
      navigate(`/tables/${table.id}?invite`);
    });
  return (
    <div className="friends-open">
      <Button kind="primary" icon="person" aria-haspopup="dialog" onClick={() => setChoosing(true)}>
        {t("room:open")}
      </Button>
      {isChoosing && (
        <Dialog title={t("room:open")} onClose={() => setChoosing(false)}>
          <GamePicker chosen={variant} onChoose={setVariant} />
          <ErrorNotice error={error} />
          {player ? (
            <Button kind="primary" busy={isBusy} onClick={() => open(player)}>
              {t("room:openAction")}
            </Button>
          ) : (
            <NameForm action={t("room:openAction")} onNamed={open} />
          )}
        </Dialog>
      )}
    </div>
  );
}

function CodeForm(): ReactElement {
  const [, navigate] = useLocation();
  const { run, isBusy, error, clearError } = useAttempt();
  const [typed, setTyped] = useState("");
  const join = async (): Promise<void> => {
    // A pasted link does as well as the code. A room's is tried here, where a wrong one can be mended.
    const link = linkIn(typed);
    const [, linked, rest = ""] = /^\/r\/([^/?#]+)(.*)/.exec(link ?? "") ?? [];
    if (link && !linked) return navigate(link);
    const code = linked ?? tidyCode(typed);
    if (!linked && code.length !== CODE_LENGTH) throw new Refusal("invalid", { rule: "code", limit: CODE_LENGTH });
    navigate(`/r/${(await callApi("GET /rooms/:room", { room: code })).id}${rest}`);
  };
  return (
    <Form onInput={clearError} className="friends-code" onSubmit={() => run(join)}>
      <TextField
        label={t("room:haveCode")}
        placeholder={t("room:haveCode")}
        value={typed}
        error={error}
        autoCapitalize="characters"
        spellcheck={false}
        enterKeyHint="go"
        onChange={setTyped}
      />
      <Button type="submit" busy={isBusy}>
        {t("room:join")}
      </Button>
    </Form>
  );
}

function OwnRooms({ player }: { player: Player }): ReactElement | null {
  const { data: rooms } = useFetched("GET /me/rooms", { bearer: player.token });
  if (!rooms?.length) return null;
  return (
    <nav className="row friends-rooms" aria-label={t("room:yours")}>
      <span className="soft">{t("room:yours")}</span>
      {rooms.map(({ id, name, code, isHost }) => (
        <Link key={id} href={lobbyOf(id)} className="button button-small">
          <bdi>{name}</bdi> <RoomCode code={code} /> {isHost && <span className="badge">{t("room:host")}</span>}
        </Link>
      ))}
    </nav>
  );
}

/** The ways into a private room. */
export function Friends({ player }: { player: Player | null }): ReactElement {
  const { data: info } = useFetched("GET /info", {});
  return (
    <section className="panel row friends" aria-label={t("room:friends")}>
      {info?.rooms !== "admin" && <OpenPrivateTable player={player} />}
      <CodeForm />
      {player && <OwnRooms key={player.id} player={player} />}
    </section>
  );
}
