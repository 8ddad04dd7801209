import "./staff.css";
import { type ReactElement, type ReactNode, useId } from "preact/compat";

interface PanelProps {
  title: string;
  /** Controls beside the title. */
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, actions, className = "", children }: PanelProps): ReactElement {
  const id = useId();
  return (
    <section className={`panel stack staff-panel ${className}`} aria-labelledby={id}>
      <div className="row">
        <h2 id={id}>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
