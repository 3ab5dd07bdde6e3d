const project = (displayName, folder) => ({
  displayName,
  testMatch: [`<rootDir>/${folder}/**/*.test.ts`],
  testPathIgnorePatterns: ["/node_modules/", ...(displayName === "acceptance" ? ["/lanes/"] : [])],
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["ts-jest", { useESM: true, tsconfig: "<rootDir>/tsconfig.base.json" }] },
  setupFiles: ["<rootDir>/fixtures/seed-properties.ts"],
});

const layers = ["domain", "application", "adapters", "mcp", "cli"];

export default {
  testTimeout: 120_000,
  projects: [
    ...layers.map((layer) => project(layer, `packages/${layer}/src`)),
    project("acceptance", "acceptance"),
    project("lanes", "acceptance/lanes"),
  ],
};
