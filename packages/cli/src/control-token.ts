import { randomBytes } from "node:crypto";

export interface ControlToken {
  readonly token: string | undefined;
  /** Set where Charade made the token up, and so has to print it. */
  readonly madeToken: string | undefined;
  readonly tokenGuardsAppRoutes: boolean;
}

/** The token that the variables give or, where one is needed, a random one. */
export function controlToken(
  { AGENTENV_CONTROL_TOKEN, CHARADE_TOKEN }: NodeJS.ProcessEnv,
  isNeeded: boolean,
): ControlToken {
  const given = AGENTENV_CONTROL_TOKEN || CHARADE_TOKEN || undefined;
  const madeToken = given || !isNeeded ? undefined : randomBytes(24).toString("base64url");
  return { token: given ?? madeToken, madeToken, tokenGuardsAppRoutes: Boolean(AGENTENV_CONTROL_TOKEN) };
}
