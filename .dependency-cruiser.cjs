const tests = "\\.test\\.ts$|/testing/";

const mayImport = (layer, allowed) => ({
  name: `${layer}-imports`,
  severity: "error",
  from: { path: `^packages/${layer}/` },
  to: { path: "^packages/", pathNot: `^packages/(${[layer, ...allowed].join("|")})/` },
});

const mayUseOnly = (layer, library) => ({
  name: `${layer}-is-pure`,
  severity: "error",
  from: { path: `^packages/${layer}/` },
  to: { pathNot: `^packages/|node_modules/${library}/` },
});

module.exports = {
  forbidden: [
    mayImport("domain", []),
    mayImport("application", ["domain"]),
    mayImport("adapters", ["application", "domain"]),
    mayImport("mcp", ["application", "domain"]),
    mayUseOnly("domain", "graphql"),
    mayUseOnly("application", "zod"),
    {
      name: "only-the-composition-root-knows-the-container",
      severity: "error",
      from: { pathNot: "^packages/cli/src/composition/" },
      to: { path: "node_modules/inversify/" },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    { name: "all-imports-resolve", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    exclude: { path: `^packages/.*(${tests})` },
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
