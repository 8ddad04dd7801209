export const PROBLEMS_KEPT = 50;

export interface AuditReport {
  accounts: number;
  entries: number;
  rounds: number;
  slips: number;
  shoes: number;
  /** The rounds that were drawn from shares: with guests', with the server's alone, and with one left out. */
  drawn: { withGuests: number; serverAlone: number; leftOut: number };
  /** The first `PROBLEMS_KEPT` of `problemCount`. */
  problems: string[];
  problemCount: number;
}

export function emptyReport(): AuditReport {
  const drawn = { withGuests: 0, serverAlone: 0, leftOut: 0 };
  return { accounts: 0, entries: 0, rounds: 0, slips: 0, shoes: 0, drawn, problems: [], problemCount: 0 };
}

/** Where a check puts what it has counted and found. */
export interface Findings {
  counts: AuditReport;
  fault: (problem: string) => void;
}
