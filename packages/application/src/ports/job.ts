export interface Progress {
  readonly stage: string;
  readonly done: number;
  readonly total: number;
}

/** Long work calls this between batches. It reports progress, lets other work run, and rejects once cancelled. */
export interface Job {
  checkpoint(progress: Progress): Promise<void>;
}
