import { isName } from "../operations/is-name.ts";

/** A title, a year or long number, a version, or a reference such as `User:12` or `task-7`. */
const VALUE = /\s|\d{4}|\d[.:-]\d|[:-]\d+$/;
const HOST_OR_FILE = /\.(?:com|net|org|io|dev|app|local|example|md|txt|pdf|png|jpe?g|svg|html?|json|csv|[jt]sx?|css)$/i;

/** Whether a key is spelled like a recorded value. Nested keys are far more often data than top-level names are. */
export const isDataKey = (key: string): boolean => !isName(key) || VALUE.test(key) || HOST_OR_FILE.test(key);
