/** The SHA-256, in hex, of the pieces joined. */
export type Digest = (pieces: Iterable<string>) => string;
