import { counted } from "../errors/counted.ts";
import type { Route } from "../routes/route.ts";
import { isTooLongToCompare, SIBLING_SEGMENT_LIMIT } from "../routes/sibling-variance.ts";
import type { Manifest } from "./manifest.ts";
import type { ProjectionInput } from "./projection.ts";

export function unusableRecords({ lines, totalRecords }: ProjectionInput): string[] {
  const count = totalRecords - lines.length;
  return count > 0
    ? [`In all, the view leaves out ${counted(count, "record")} with no usable HTTP(S) request line.`]
    : [];
}

export function uncomparedRoutes(routes: readonly Route[]): string[] {
  const count = routes.filter(isTooLongToCompare).length;
  if (count === 0) return [];
  const limit = `sibling-variance compares only routes of at most ${SIBLING_SEGMENT_LIMIT} segments`;
  return [`${limit}, so it passed over ${counted(count, "route")}.`];
}

export const idleOptions = (kind: "pinned route" | "pattern", texts: readonly string[]): string[] =>
  texts.map((text) => `The ${kind} ${JSON.stringify(text)} matches no record on the manifest's origin.`);

export function whyNoTools({ tools, origin, excluded, other_api_origins }: Manifest): string[] {
  if (tools.length > 0) return [];
  const why = (reason: string): string[] => [`There are no tools: ${reason}.`];
  if (origin === null) return why("the recording holds no HTTP(S) request. Record again, and use the app meanwhile");
  if (excluded.some(({ reason }) => reason === "filtered")) return why("include and exclude left no API call");
  if (other_api_origins) return why("nothing on this origin answered with JSON. Choose one of other_api_origins");
  return why(
    "nothing answered with JSON. The app may render its pages on the server, or the recording may have " +
      "missed its fetch and XHR calls",
  );
}
