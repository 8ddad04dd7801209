import type { HouseSettings } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useAttempt } from "../../features/network/use-attempt.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { useText } from "../../i18n/text.ts";
import { Checkbox } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { ChipsForm } from "./chips-form.tsx";
import type { Host } from "./host.ts";

export function House({ host, settings }: { host: Host; settings: HouseSettings }): ReactElement {
  const t = useText("host");
  const { run, error } = useAttempt();
  const change = (fields: Partial<HouseSettings>): Promise<unknown> => host.act("PATCH", "/api/admin/settings", fields);
  return (
    <Panel title={t("house")}>
      <ChipsForm
        label={t("startingBalance")}
        hint={t("startingBalanceHint")}
        action={t("save")}
        amount={settings.startingBalance}
        onAmount={(startingBalance) => change({ startingBalance }).then(() => t("saved"))}
      />
      <Checkbox
        label={t("topUps")}
        checked={settings.topUps}
        onChange={() => run(() => change({ topUps: !settings.topUps }))}
      />
      {error && <Notice tone="bad">{error}</Notice>}
    </Panel>
  );
}
