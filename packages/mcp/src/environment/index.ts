export { environmentServer } from "./environment-server.ts";
export { episodeOverStdio, episodesOverHttp } from "./episode-transports.ts";
