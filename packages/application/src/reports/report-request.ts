import * as z from "zod";
import { manifestOptionsShape, sourceSchema } from "../views/view-request.ts";

export const reportRequestSchema = z.strictObject({ source: sourceSchema, ...manifestOptionsShape });
