export { grouped } from "./lists.ts";
