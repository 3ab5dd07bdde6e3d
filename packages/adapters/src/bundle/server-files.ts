import type { EnvironmentData } from "@charade/domain";
import type { BundleFile } from "./bundle-file.ts";
import { DATA_FILE, dataFiles, LABEL_FILE } from "./data-files.ts";

/** agentenv's providers expect this one. */
export const SERVER_PORT = 18765;
/** agentenv puts seed files here, then names them in `data/add`. */
export const SEED_FOLDER = "/data";
export const PYTHON_IMAGE = "python:3.12.11-slim-bookworm";
const NODE_IMAGE = "node:22.20.0-bookworm-slim";
const NOBODY = "65534:65534";
const RUNTIME_FILE = "runtime.mjs";

const HEALTH_CHECK =
  "import os, socket; socket.create_connection(('127.0.0.1', int(os.environ['MCP_PORT'])), 2).close()";

const DOCKERFILE = `FROM ${NODE_IMAGE} AS node

# agentenv runs python3 in this image to see whether the server is ready.
FROM ${PYTHON_IMAGE}
COPY --from=node /usr/local/bin/node /usr/local/bin/node
RUN mkdir --mode=1777 ${SEED_FOLDER}
WORKDIR /app
COPY --chown=${NOBODY} ${RUNTIME_FILE} ${LABEL_FILE} ${DATA_FILE} ./
USER ${NOBODY}
ENV MCP_HOST=0.0.0.0 MCP_PORT=${SERVER_PORT}
EXPOSE ${SERVER_PORT}
HEALTHCHECK --interval=5s --start-period=60s CMD ["python3", "-c", "${HEALTH_CHECK}"]
CMD ["node", "${RUNTIME_FILE}"]
`;

/** The image's build context, which is the same for every target. */
export const serverFiles = (data: EnvironmentData, runtime: string): BundleFile[] => [
  { path: "Dockerfile", content: DOCKERFILE },
  { path: RUNTIME_FILE, content: runtime },
  ...dataFiles(data),
];
