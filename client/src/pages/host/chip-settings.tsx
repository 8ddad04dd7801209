import { isRoomOfPoints, type RoomSettings } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { t } from "../../i18n/text.ts";
import { Checkbox } from "../../ui/field.tsx";
import type { Host } from "./host.ts";
import { ChipsForm, SettingForm } from "./setting-form.tsx";
import { parseCount } from "./typed-numbers.ts";

export function ChipSettings({ host }: { host: Host }): ReactElement {
  const { run, error } = useAttempt();
  const { settings } = host;
  const isPoints = isRoomOfPoints(settings);
  const change = (body: Partial<RoomSettings>): Promise<unknown> => host.act("PATCH /rooms/:room", { body });
  return (
    <Panel title={t("host:house")}>
      <ChipsForm
        label={t("host:startingBalance")}
        hint={t(
          isPoints
            ? "host:embedding.points"
            : host.policy.hasGuestIds
              ? "host:roomBalanceHint"
              : "host:startingBalanceHint",
        )}
        takesZero={host.mayEmbed}
        action={t("host:save")}
        amount={settings.startingBalance}
        onAmount={(startingBalance) => change({ startingBalance })}
      />
      {!isPoints && (
        <Checkbox
          label={t("host:topUps")}
          checked={settings.topUps}
          onChange={(topUps) => run(() => change({ topUps }))}
        />
      )}
      {host.policy.hasContests && !isPoints && settings.topUps && (
        <SettingForm
          label={t("host:contest.rebuys")}
          placeholder={t("host:form.noLimit")}
          action={t("host:save")}
          value={String(settings.rebuys ?? "")}
          faultOf={(typed) => (typed.trim() && parseCount(typed) === null ? t("host:fault.count") : null)}
          onSubmit={(typed) => change({ rebuys: parseCount(typed) })}
        />
      )}
      <ErrorNotice error={error} />
    </Panel>
  );
}
