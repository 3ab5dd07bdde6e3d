import { type EnvironmentData, stringifyJson } from "@charade/domain";
import type { BundleFile } from "./bundle-file.ts";
import type { Layout } from "./layout.ts";
import { AGENTENV_ENVIRONMENTS } from "./read-bundle.ts";

const VERIFIER_ARTIFACT = "check";

const smokeTask = (name: string): object[] => [
  { id: "deploy", type: "deploy_env", env_id: name, sandbox_type: "local" },
  {
    id: "verify",
    type: "env_outcome_verifier",
    env_id: name,
    file_artifact_id: VERIFIER_ARTIFACT,
    verifier_id: "smoke",
  },
];

export function agentenvLayout({ name }: EnvironmentData): Layout {
  const serverFolder = `${AGENTENV_ENVIRONMENTS}/${name}`;
  const files: BundleFile[] = [
    { path: `${serverFolder}/env.toml`, content: `environment_name = "${name}"\n` },
    { path: "tasks/smoke.json", content: `${stringifyJson(smokeTask(name), 2)}\n` },
  ];
  return { serverFolder, verifierPath: `artifacts/${VERIFIER_ARTIFACT}/verify.py`, hasAgent: false, files };
}
