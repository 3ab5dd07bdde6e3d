import { CharadeError } from "@charade/domain";

const ELSEWHERE = "choose another file with --store or CHARADE_STORE";

const ADVICE = {
  store_locked: "is locked by another process. Wait for that to finish, then try again",
  store_corrupt: `is damaged, or is not a Charade store. Move it aside, or ${ELSEWHERE}`,
  store_newer: `was written by a newer Charade. Upgrade Charade, or ${ELSEWHERE}`,
  store_full: `cannot grow because the disk or a quota is full. Free some space, or ${ELSEWHERE}`,
  store_unreachable: `cannot be opened or written. Check the path and its permissions, or ${ELSEWHERE}`,
  sqlite_missing:
    "needs the SQLite addon, which is missing or was built for another Node version. " +
    "Install Charade again with --allow-scripts=better-sqlite3",
} as const;

export const storageFailure = (reason: keyof typeof ADVICE, path: string, cause?: unknown): CharadeError =>
  new CharadeError("storage_failure", reason, `The store at ${path} ${ADVICE[reason]}.`, { cause });

export const isLocked = (error: unknown): boolean =>
  /^SQLITE_(BUSY|LOCKED)/.test((error as { code?: string }).code ?? "");

function reasonFor(error: unknown): keyof typeof ADVICE | undefined {
  const { code = "", name, message = "" } = error as Partial<NodeJS.ErrnoException>;
  if (isLocked(error)) return "store_locked";
  if (/^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(code) || name === "SyntaxError") return "store_corrupt";
  if (/^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|ENOSPC|EDQUOT)$/.test(code)) return "store_full";
  if (/MODULE_NOT_FOUND|DLOPEN/.test(code) || message.includes("bindings file")) return "sqlite_missing";
  return /^(SQLITE_|E[A-Z]+$)/.test(code) ? "store_unreachable" : undefined;
}

/** Errors that are not the store's, such as a cancellation, pass through. */
export function asStorageFailure(error: unknown, path: string): unknown {
  const reason = reasonFor(error);
  return reason ? storageFailure(reason, path, error) : error;
}
