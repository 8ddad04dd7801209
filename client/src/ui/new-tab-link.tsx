import type { ReactElement } from "preact/compat";
import { Icon, type IconName } from "./icon.tsx";

interface NewTabLinkProps {
  href: string;
  icon: IconName;
  className?: string;
  children: string;
}

export function NewTabLink({ href, icon, className = "", children }: NewTabLinkProps): ReactElement {
  return (
    <a className={`button ${className}`} href={href} target="_blank" rel="noopener">
      <Icon name={icon} />
      {children}
    </a>
  );
}
