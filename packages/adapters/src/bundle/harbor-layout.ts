import type { EnvironmentData } from "@charade/domain";
import { sha256 } from "../memory/sha256.ts";
import type { Layout } from "./layout.ts";
import { HARBOR_SIDECAR } from "./read-bundle.ts";
import { PYTHON_IMAGE, SERVER_PORT } from "./server-files.ts";

const SERVICE = "mcp-server";
const MCP_URL = `http://${SERVICE}:${SERVER_PORT}/mcp`;

const AGENT_DOCKERFILE = `# The agent's container. The verifier runs here too, and needs the MCP client.
FROM ${PYTHON_IMAGE}
RUN pip install --no-cache-dir mcp==1.28.1
WORKDIR /app
`;

const instruction = (name: string): string =>
  `Use the tools of the MCP server \`${name}\` to find out what the app holds. Change nothing.\n`;

const task = (name: string): string => `version = "1.0"

[agent]
timeout_sec = 600.0

[verifier]
timeout_sec = 120.0

[environment]
build_timeout_sec = 600.0

[[environment.mcp_servers]]
name = "${name}"
transport = "streamable-http"
url = "${MCP_URL}"
`;

const compose = (token: string): string => `services:
  main:
    depends_on:
      ${SERVICE}:
        condition: service_healthy
  ${SERVICE}:
    build:
      context: ./${SERVICE}
    environment:
      CHARADE_ALLOW_HOSTS: "${SERVICE}"
      # Only the verifier has it, so the agent can neither load state nor erase its calls.
      CHARADE_TOKEN: "${token}"
    expose:
      - "${SERVER_PORT}"
`;

const testScript = (token: string): string => `#!/bin/bash
logs="\${VERIFIER_LOGS:-/logs/verifier}"
mkdir -p "$logs"
export CHARADE_TOKEN="${token}"
if python3 "$(dirname "$0")/verify.py" "\${MCP_URL:-${MCP_URL}}"; then reward=1; else reward=0; fi
echo "$reward" >"$logs/reward.txt"
`;

export function harborLayout({ name, provenance }: EnvironmentData): Layout {
  // The same for each export, yet unknown to the agent, whose container holds nothing of the recording.
  const token = sha256(["control token of ", provenance.capture_id]);
  const files = [
    { path: "instruction.md", content: instruction(name) },
    { path: "task.toml", content: task(name) },
    { path: "environment/Dockerfile", content: AGENT_DOCKERFILE },
    { path: "environment/docker-compose.yaml", content: compose(token) },
    { path: "tests/test.sh", content: testScript(token), executable: true },
  ];
  return { serverFolder: HARBOR_SIDECAR, verifierPath: "tests/verify.py", hasAgent: true, files };
}
