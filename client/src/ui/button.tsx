import type { ComponentProps, ReactElement } from "preact/compat";
import { Link } from "wouter";
import { Icon, type IconName } from "./icon.tsx";

export interface ButtonProps extends ComponentProps<"button"> {
  kind?: "plain" | "primary" | "danger" | "quiet";
  small?: boolean;
  icon?: IconName;
  /** What it asked for is under way. */
  busy?: boolean;
}

/** A link that should look like this takes the classes `button` and `button-<kind>`. */
export function Button({
  kind = "plain",
  small,
  icon,
  busy,
  className = "",
  children,
  ...rest
}: ButtonProps): ReactElement {
  const classes = `button button-${kind} ${small ? "button-small" : ""} ${className}`;
  return (
    <button type="button" className={classes} aria-busy={busy || undefined} {...rest}>
      {busy ? <span className="busy-ring disc" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }): ReactElement {
  return <Button kind="quiet" className="button-icon" aria-label={label} title={label} {...rest} />;
}

export function BackLink({ href, label }: { href: string; label: string }): ReactElement {
  return (
    <Link href={href} className="button button-quiet button-icon" aria-label={label} title={label}>
      <Icon name="back" />
    </Link>
  );
}
