import "./avatar-picker.css";
import { FACES, type FaceName } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Avatar } from "../../felt/avatar.tsx";
import { t } from "../../i18n/text.ts";

interface AvatarPickerProps {
  /** Each face is shown as it would be with this name. */
  name: string;
  chosen: FaceName;
  onChoose: (face: FaceName) => void;
}

export function AvatarPicker({ name, chosen, onChoose }: AvatarPickerProps): ReactElement {
  return (
    <fieldset className="avatar-picker" aria-label={t("account:yourFace")}>
      {FACES.map((face) => (
        <button
          key={face}
          type="button"
          aria-label={t(`account:face.${face}`)}
          title={t(`account:face.${face}`)}
          aria-pressed={face === chosen}
          onClick={() => onChoose(face)}
        >
          <Avatar person={{ id: "", name, face }} />
        </button>
      ))}
    </fieldset>
  );
}
