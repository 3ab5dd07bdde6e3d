import { CharadeError } from "@charade/domain";

const ELSEWHERE = "choose another file with --store or CHARADE_STORE";

const ADVICE = {
  store_locked: "is locked by another process. Wait for that to finish, then try again",
  store_corrupt: `is damaged, or is not a Charade store. Move it aside, or ${ELSEWHERE}`,
  store_newer: `was written by a newer Charade. Upgrade Charade, or ${ELSEWHERE}`,
  store_full: `cannot grow because the disk is full. Free some space, or ${ELSEWHERE}`,
  store_unreachable: `cannot be opened or written. Check the path and its permissions, or ${ELSEWHERE}`,
  sqlite_missing:
    "needs the SQLite addon, which is missing or was built for another Node version. " +
    "Install Charade again with --allow-scripts=better-sqlite3",
} as const;

export const storageFailure = (reason: keyof typeof ADVICE, path: string, cause?: unknown): CharadeError =>
  new CharadeError("storage_failure", reason, `The store at ${path} ${ADVICE[reason]}.`, { cause });

function reasonFor({ code = "", name, message = "" }: Partial<NodeJS.ErrnoException>): keyof typeof ADVICE | undefined {
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) return "store_locked";
  if (/^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(code) || name === "SyntaxError") return "store_corrupt";
  if (code === "SQLITE_FULL" || code === "ENOSPC") return "store_full";
  if (/MODULE_NOT_FOUND|DLOPEN/.test(code) || message.includes("bindings file")) return "sqlite_missing";
  return /^(SQLITE_|E[A-Z]+$)/.test(code) ? "store_unreachable" : undefined;
}

/** Errors that are not the store's, such as a cancellation, pass through. */
export function asStorageFailure(error: unknown, path: string): unknown {
  const reason = reasonFor(error as NodeJS.ErrnoException);
  return reason ? storageFailure(reason, path, error) : error;
}
