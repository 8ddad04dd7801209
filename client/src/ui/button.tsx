import type { ComponentProps, ReactElement } from "react";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  kind?: "plain" | "primary" | "danger" | "quiet";
  small?: boolean;
  icon?: IconName;
}

/** A link that should look like this takes the classes `button` and `button-<kind>`. */
export function Button({ kind = "plain", small, icon, className = "", children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button button-${kind} ${small ? "button-small" : ""} ${className}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }): ReactElement {
  return <Button kind="quiet" className="button-icon" aria-label={label} title={label} {...rest} />;
}
