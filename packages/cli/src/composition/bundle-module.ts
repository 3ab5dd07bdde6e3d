import { ContainerModule } from "inversify";

export const bundleModule = new ContainerModule(() => {});
