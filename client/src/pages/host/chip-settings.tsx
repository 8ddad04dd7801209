import { isPublic, type RoomSettings } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { useText } from "../../i18n/text.ts";
import { Checkbox } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { parseCount } from "./contest-draft.ts";
import type { Host } from "./host.ts";
import { ChipsForm, SettingForm } from "./setting-form.tsx";

export function ChipSettings({ host }: { host: Host }): ReactElement {
  const t = useText("host");
  const { run, error } = useAttempt();
  const { settings } = host;
  const change = (body: Partial<RoomSettings>): Promise<unknown> => host.act("PATCH /rooms/:room", { body });
  return (
    <Panel title={t("house")}>
      <ChipsForm
        label={t("startingBalance")}
        hint={t(isPublic(settings) ? "startingBalanceHint" : "roomBalanceHint")}
        action={t("save")}
        amount={settings.startingBalance}
        onAmount={(startingBalance) => change({ startingBalance }).then(() => t("saved"))}
      />
      <Checkbox
        label={t("topUps")}
        checked={settings.topUps}
        onChange={() => run(() => change({ topUps: !settings.topUps }))}
      />
      {!isPublic(settings) && settings.topUps && (
        <SettingForm
          label={t("contest.rebuys")}
          placeholder={t("form.noLimit")}
          action={t("save")}
          value={String(settings.rebuys ?? "")}
          faultOf={(typed) => (typed.trim() && parseCount(typed) === null ? t("fault.count") : null)}
          onSubmit={(typed) => change({ rebuys: parseCount(typed) }).then(() => t("saved"))}
        />
      )}
      {error && <Notice tone="bad">{error}</Notice>}
    </Panel>
  );
}
