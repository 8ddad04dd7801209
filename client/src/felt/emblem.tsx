import type { VariantId } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";

const FIGURES: Record<VariantId, string> = {
  mini: "M0-26Q7-10 19 0 7 10 0 26-7 10-19 0-7-10 0-26ZM0-13Q4-5 9 0 4 5 0 13-4 5-9 0-4-5 0-13Z",
  classic: "M-18 10-24-12-11-2 0-20 11-2 24-12 18 10ZM-18 17h36M0-1l3 4-3 4-3-4ZM0-25v1",
  "golden-frog":
    "M-19-9a8 8 0 1 1 14-5h10a8 8 0 1 1 14 5C31 3 22 14 9 16M-9 16C-22 14-31 3-19-9M-12-16v1M12-16v1M-18 1Q0 11 18 1M-3-4v.5M3-4v.5M0 8a9 9 0 1 0 .1 0ZM-3 14h6v6h-6Z",
  ez: "M0-24a12 12 0 0 1 0 24 12 12 0 0 0 0 24 24 24 0 0 1 0-48 24 24 0 0 1 0 48M0-14a2 2 0 1 0 .1 0M0 10a2 2 0 1 0 .1 0",
  "no-commission":
    "M0 0C-20-6-14-27 0-17 14-27 20-6 0 0 6-20 27-14 17 0 27 14 6 20 0 0 20 6 14 27 0 17-14 27-20 6 0 0-6 20-27 14-17 0-27-14-6-20 0 0",
};

/** A variant's mark, as it is printed on the felt. */
export function Emblem({ variant }: { variant: VariantId }): ReactElement {
  return (
    <svg
      className="emblem"
      viewBox="-42 -42 84 84"
      fill="none"
      stroke="var(--gold)"
      strokeLinecap="round"
      strokeLinejoin="round"
      aria-hidden="true"
    >
      <circle r={40} strokeWidth={1.5} />
      <circle r={35.5} strokeWidth={2} strokeDasharray="0 1" pathLength={40} />
      <path d={FIGURES[variant]} strokeWidth={2.2} />
    </svg>
  );
}
