import type { RequestLine } from "./exchange.ts";

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

export const succeeded = ({ status }: RequestLine): boolean => isSuccess(status);
