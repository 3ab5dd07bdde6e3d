import { ContainerModule } from "inversify";

export const environmentModule = new ContainerModule(() => {});
