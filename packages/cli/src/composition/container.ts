import "reflect-metadata/lite";
import { defaultStorePath } from "@charade/adapters/sqlite";
import { Container } from "inversify";
import type { GlobalFlags } from "../options.ts";
import { bundleModule } from "./bundle-module.ts";
import { environmentModule } from "./environment-module.ts";
import { operationsModule } from "./operations-module.ts";
import { reportsModule } from "./reports-module.ts";
import type { Token } from "./token.ts";
import { STORE_PATH, viewsModule } from "./views-module.ts";

let container: Container | undefined;

function compose({ store }: GlobalFlags): Container {
  const root = new Container({ defaultScope: "Singleton" });
  root.bind(STORE_PATH).toConstantValue(store || defaultStorePath(process.env));
  root.load(viewsModule, reportsModule, environmentModule, bundleModule, operationsModule);
  return root;
}

/** The composition root. A binding may import its adapter when first resolved, so a command loads only what it uses. */
export function resolve<Service>(service: Token<Service>, flags: GlobalFlags): Promise<Service> {
  container ??= compose(flags);
  return container.getAsync(service);
}
