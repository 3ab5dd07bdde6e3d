export type { RunningEnvironment, StartEnvironment } from "./running-environment.ts";
export {
  type Verification,
  type VerifyEnvironment,
  verifyEnvironment,
  verifyRequestSchema,
} from "./verify-environment.ts";
