import type { ReactElement } from "preact/compat";
import { BASE } from "../browser/base-path.ts";
import { isFramed } from "../browser/framed.ts";
import { Icon, type IconName } from "./icon.tsx";

interface NewTabLinkProps {
  href: string;
  icon: IconName;
  className?: string;
  children: string;
}

export function NewTabLink({ href, icon, className = "", children }: NewTabLinkProps): ReactElement | null {
  // A frame's player would be nobody there.
  if (isFramed) return null;
  return (
    <a className={`button ${className}`} href={BASE + href} target="_blank" rel="noopener">
      <Icon name={icon} />
      {children}
    </a>
  );
}
