import type { ServiceIdentifier } from "inversify";

export type Token<Service> = ServiceIdentifier<Service>;

export const token = <Service>(name: string): Token<Service> => Symbol(name);
