import type { Job, Progress } from "@charade/application";

const REDRAW_MS = 200;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[K";

let isDrawn = false;

export function progressBar({ stage, done, total }: Progress): string {
  const share = total > 0 ? Math.min(done / total, 1) : 0;
  return `${stage} [${"#".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-")}] ${Math.floor(share * 100)}%`;
}

export function clearProgress(): void {
  if (isDrawn) process.stderr.write(CLEAR_LINE);
  isDrawn = false;
}

/** Draws only on a terminal, and only once the work takes a while. Ctrl-C cancels by ending the process. */
export function terminalJob(): Job {
  let [lastDrawn, lastStage] = [Date.now(), ""];
  return {
    async checkpoint(progress) {
      // A stage may report only once, and then take long.
      const isDue = Date.now() - lastDrawn >= REDRAW_MS || (isDrawn && progress.stage !== lastStage);
      if (!isDue || !process.stderr.isTTY) return;
      [lastDrawn, lastStage] = [Date.now(), progress.stage];
      isDrawn = true;
      process.stderr.write(CLEAR_LINE + progressBar(progress));
    },
  };
}
