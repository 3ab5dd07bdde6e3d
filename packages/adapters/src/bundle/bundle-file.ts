export interface BundleFile {
  /** Within the bundle, with `/` between folders. */
  readonly path: string;
  /** In pieces where it may be too long for one string. */
  readonly content: string | Iterable<string>;
  readonly executable?: boolean;
}
