const PLACEHOLDER = /^(?:redacted|-99)\d{7}$/;

const digits = (serial: number): string => String(serial).padStart(7, "0");

/** Letters and digits only, so it fits a path, a host name, a JSON string and a header as it is. */
export const textPlaceholder = (serial: number): string => `redacted${digits(serial)}`;

/** Stands where JSON held a number. */
export const numberPlaceholder = (serial: number): string => `-99${digits(serial)}`;

export const isPlaceholder = (value: unknown): boolean =>
  (typeof value === "string" || typeof value === "number") && PLACEHOLDER.test(String(value));
