import type { Reach } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { ownServer } from "../../browser/base-path.ts";
import { useStore } from "../../browser/use-store.ts";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { adminKey } from "../../features/staff/keys.ts";
import { t } from "../../i18n/text.ts";
import { SelectField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import type { Host } from "./host.ts";

/** Only the admin may know how the server was started. */
function useReach(): Reach | null {
  const bearer = useStore(adminKey);
  return useFetched("GET /admin/reach", bearer ? { bearer } : null).data;
}

export function LoopbackNotice(): ReactElement {
  const reach = useReach();
  return (
    <Notice tone="warn">
      {t(reach ? "host:loopback" : "account:loopback")} {reach && <code>{reach.command}</code>}
    </Notice>
  );
}

/** For a machine on several networks, where the server's guess may be one that phones are not on. */
export function AddressChoice({ host }: { host: Host }): ReactElement | null {
  const { run, error } = useAttempt();
  const choices = useReach()?.choices ?? [];
  // A page that was opened by a network address puts that one in its links.
  if (choices.length < 2 || host.origin === ownServer()) return null;
  return (
    <SelectField
      label={t("host:address")}
      hint={t("host:addressText")}
      error={error}
      value={choices.find(({ url }) => new URL(url).origin === host.origin)?.url}
      onChange={(url) => run(() => host.act("PUT /admin/reach", { body: { url } }))}
    >
      {choices.map(({ name, url }) => (
        <option key={url} value={url}>
          {url} ({name})
        </option>
      ))}
    </SelectField>
  );
}
