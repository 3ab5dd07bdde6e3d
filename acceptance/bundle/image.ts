import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../support/charade.ts";

/** Follows a Dockerfile's steps with an empty folder as the root. This Node stands in for the pinned one. */
export function buildImage(context: string) {
  const root = scratchFolder();
  const image = { root, bases: [], env: { PATH: join(root, "usr/local/bin") } };
  mkdirSync(image.env.PATH, { recursive: true });
  const command = (words) => JSON.parse(words.join(" ").replace(/^.*?\[/, "["));
  const steps = {
    FROM: ([base]) => image.bases.push(base),
    RUN: ([program, ...args]) =>
      execFileSync(
        program,
        args.map((each) => (each[0] === "/" ? root + each : each)),
      ),
    WORKDIR([folder]) {
      image.cwd = join(root, folder);
      mkdirSync(image.cwd);
    },
    COPY([flag, ...paths]) {
      const target = paths.pop();
      if (flag === "--from=node") symlinkSync(process.execPath, join(root, target));
      else for (const path of paths) copyFileSync(join(context, path), join(image.cwd, target, path));
    },
    USER: ([user]) => Object.assign(image, { user }),
    ENV: (pairs) => Object.assign(image.env, Object.fromEntries(pairs.map((pair) => pair.split("=")))),
    EXPOSE: ([port]) => Object.assign(image, { port }),
    HEALTHCHECK: (words) => Object.assign(image, { healthCheck: command(words) }),
    CMD: (words) => Object.assign(image, { command: command(words) }),
  };
  for (const line of readFileSync(join(context, "Dockerfile"), "utf8").match(/^[^#\n].*/gm)) {
    const [step, ...words] = line.split(" ");
    steps[step](words);
  }
  return image;
}
