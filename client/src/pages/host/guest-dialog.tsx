import { type Grant, type HostedGuest, isRoomOfPoints, type PlayerLink, tagOf } from "@baccarat/shared";
import { type ReactElement, useRef, useState } from "preact/compat";
import { randomHex } from "../../connection/random.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { errorOf } from "../../features/requests/errors.ts";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { lobbyOf } from "../../features/room/paths.ts";
import { ShareLink } from "../../features/room/share-link.tsx";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { entryCardsToPrint } from "./entry-cards-to-print.ts";
import type { Host, HostDialogProps } from "./host.ts";
import { ChipsForm } from "./setting-form.tsx";

/** The guest's latest grants, each of which can be taken back. */
function Grants({ host, guest, grants }: { host: Host; guest: string; grants: Grant[] }): ReactElement | null {
  const { run, error } = useAttempt();
  const [asked, setAsked] = useState<string | null>(null);
  if (grants.length === 0) return null;
  const takeBack = (id: string): Promise<void> => {
    setAsked(id);
    return run(() => host.act("DELETE /rooms/:room/guests/:guest/grants/:grant", { guest, grant: id }));
  };
  const isDone = grants.some(({ id, takenBack }) => id === asked && takenBack !== undefined);
  return (
    <>
      <ul className="plain-list action-list">
        {[...grants].reverse().map(({ id, at, amount, takenBack }) => (
          <li key={id} className="bar">
            {t("host:grantedAt", { amount, time: dateText(at) })}
            {takenBack === undefined ? (
              <Button small onClick={() => takeBack(id)}>
                {t("host:takeBack")}
              </Button>
            ) : (
              <span className="badge">{t("host:takenBack", { amount: takenBack })}</span>
            )}
          </li>
        ))}
      </ul>
      {error && !isDone && <Notice tone="bad">{error}</Notice>}
    </>
  );
}

function EntryCardNameDialog({ host, guest, onClose }: HostDialogProps & { guest: HostedGuest }): ReactElement {
  const [name, setName] = useState(guest.name);
  const rename = async (): Promise<void> => {
    const renamed = await host.act("PATCH /rooms/:room/guests/:guest", { guest: guest.id, body: { name } });
    const toPrint = entryCardsToPrint(host.room);
    toPrint.set(
      toPrint.get().map((card) => (card.id === guest.id ? { id: card.id, code: card.code, name: renamed.name } : card)),
    );
    onClose();
  };
  return (
    <FormDialog
      title={t("host:entryCards.rename")}
      action={t("host:entryCards.renameAction")}
      onSubmit={rename}
      onClose={onClose}
    >
      <TextField
        label={t("host:entryCards.onCard")}
        hint={t("host:entryCards.renameHint")}
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}

interface GuestDialogProps extends HostDialogProps {
  listed: HostedGuest;
  /** False during a tournament. */
  takesGrants: boolean;
}

export function GuestDialog({ host, listed, takesGrants, onClose }: GuestDialogProps): ReactElement {
  const { run, isBusy, error } = useAttempt();
  const [link, setLink] = useState<PlayerLink | null>(null);
  const [isRemoving, setRemoving] = useState(false);
  const [isRenaming, setRenaming] = useState(false);
  const [isInDoubt, setInDoubt] = useState(false);
  // Kept until a grant is answered, so that trying again after a lost answer grants once.
  const grantId = useRef(randomHex(9));
  const { id } = listed;
  // In the public lobby a guest is the player, whom the admin signs out or in.
  const isPlayer = !host.policy.hasGuestIds;
  const remove = (): Promise<unknown> =>
    isPlayer
      ? host.act("DELETE /admin/players/:player", { player: id })
      : host.act("DELETE /rooms/:room/guests/:guest", { guest: id });
  const makeLink = (): Promise<PlayerLink> =>
    isPlayer
      ? host.act("POST /admin/players/:player/link", { player: id })
      : host.act("POST /rooms/:room/guests/:guest/link", { guest: id });
  // Read by itself, since the guest may move off the list's page.
  const input = { room: host.room, guest: id, bearer: host.key };
  const { data: details } = useFetched("GET /rooms/:room/guests/:guest", input, { version: host.version });
  const guest = details ?? listed;
  const isMember = guest.externalId !== undefined;
  const name = `${guest.name} #${tagOf(guest.id)}`;
  // "Granted" must not stay up once the grant has been taken back.
  const takenBack = details?.grants.filter((each) => each.takenBack !== undefined).length ?? 0;
  const grant = async (amount: number): Promise<void> => {
    setInDoubt(false);
    const body = { amount, id: `${grantId.current}-${amount}` };
    await host.act("POST /rooms/:room/guests/:guest/grants", { guest: id, body }).catch((thrown) => {
      setInDoubt(errorOf(thrown).code === "unavailable");
      throw thrown;
    });
    grantId.current = randomHex(9);
  };

  if (isRenaming) return <EntryCardNameDialog host={host} guest={guest} onClose={() => setRenaming(false)} />;
  if (isRemoving) {
    return (
      <FormDialog
        title={t("host:removeTitle", { name })}
        action={t("host:remove")}
        danger
        onSubmit={() => remove().then(onClose)}
        onClose={() => setRemoving(false)}
      >
        <p>{t(isPlayer ? "host:removeText" : "host:removeFromRoomText")}</p>
      </FormDialog>
    );
  }
  return (
    <Dialog title={name} onClose={onClose}>
      <p>
        {!takesGrants
          ? t("heat:host.guestChips", { chips: guest.balance + guest.staked })
          : guest.frozen
            ? t("host:secretChips")
            : t("host:guestChips", { balance: guest.balance, staked: guest.staked })}
      </p>
      {isMember && (
        <p className="soft">
          {t("host:embedding.member")} <code translate={false}>{guest.externalId}</code>
        </p>
      )}
      {!guest.unclaimed && takesGrants && (
        <ChipsForm
          key={takenBack}
          label={t("host:grantAmount")}
          action={t("host:grant")}
          doneText={(amount) => t("host:granted", { amount })}
          onAmount={grant}
        />
      )}
      {isInDoubt && <Notice tone="warn">{t("host:grantInDoubt")}</Notice>}
      {takesGrants && !isRoomOfPoints(host.settings) && (
        <Grants host={host} guest={id} grants={details?.grants ?? []} />
      )}
      <div className="row">
        {!isMember && (
          <Button icon="link" busy={isBusy} onClick={() => run(() => makeLink().then(setLink))}>
            {t("host:makeLink")}
          </Button>
        )}
        {details?.hasCard && <Button onClick={() => setRenaming(true)}>{t("host:entryCards.rename")}</Button>}
        {guest.removed && !isPlayer ? (
          <Button onClick={() => run(() => host.act("POST /rooms/:room/guests/:guest/restore", { guest: id }))}>
            {t("host:restore")}
          </Button>
        ) : (
          <Button kind="danger" disabled={guest.removed} onClick={() => setRemoving(true)}>
            {t("host:remove")}
          </Button>
        )}
      </div>
      {!isMember && <small className="soft">{t("account:linkCancels")}</small>}
      <ErrorNotice error={error} />
      {link && (
        <ShareLink
          label={t("host:guestLink")}
          text={t("host:guestLinkText", { until: dateText(link.expiresAt) })}
          url={host.origin + (isPlayer ? "/claim#" : `${lobbyOf(host.room)}#guest=`) + link.code}
        />
      )}
    </Dialog>
  );
}
