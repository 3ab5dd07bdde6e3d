import { compareText, grouped } from "@charade/domain";

/** Fewer routes than this read better as plain rows than under a heading. */
const FEWEST_IN_BRANCH = 3;
const MOST_LEVELS = 3;

interface Routed {
  readonly path_template: string;
}

export interface Branch<Leaf> {
  /** The start that all its templates share. */
  readonly prefix: string;
  readonly size: number;
  readonly leaves: readonly Leaf[];
  readonly branches: readonly Branch<Leaf>[];
}

const hasSeveralPaths = (routes: readonly Routed[]): boolean =>
  routes.some((route) => route.path_template !== routes[0]?.path_template);

function sharedSegments(routes: readonly Routed[]): string[] {
  const shared = routes[0]?.path_template.split("/") ?? [];
  for (const route of routes) {
    const segments = route.path_template.split("/");
    const differs = shared.findIndex((segment, index) => segment !== segments[index]);
    if (differs >= 0) shared.length = differs;
  }
  return shared;
}

/** Groups routes by their leading segments. A run of segments with no fork is one step. */
export function routeTree<Leaf extends Routed>(routes: readonly Leaf[], level = 0): Branch<Leaf> {
  const shared = sharedSegments(routes);
  const sorted = routes.toSorted((a, b) => compareText(a.path_template, b.path_template));
  const forks = grouped(sorted, (route) => route.path_template.split("/")[shared.length]);
  const isBranch = ([next, fork]: [string | undefined, Leaf[]]): boolean =>
    next !== undefined && fork.length >= FEWEST_IN_BRANCH && level < MOST_LEVELS && hasSeveralPaths(fork);
  return {
    prefix: shared.join("/"),
    size: routes.length,
    leaves: [...forks].filter((fork) => !isBranch(fork)).flatMap(([, fork]) => fork),
    branches: [...forks].filter(isBranch).map(([, fork]) => routeTree(fork, level + 1)),
  };
}
