export type Admission =
  | "capture-copy"
  | "inline-envelope"
  | "pointer"
  | "group"
  | "route-part"
  | "observed-value"
  | "query-name"
  | "body-shape-key"
  | "body-parse";

/** Memory is admitted before it is allocated. Past the limit, both methods throw `resource_constraint`. */
export interface Budget {
  admit(kind: Admission, bytes: number): void;
  /** Charges the bytes only while the work runs. */
  borrow<T>(kind: Admission, bytes: number, work: () => T): T;
}
