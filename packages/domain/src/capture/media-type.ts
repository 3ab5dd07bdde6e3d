const JSON_TYPE = /[/+](?:x-)?(?:nd)?json(?:l|lines|-seq)?$/;

/** `Application/JSON; charset=utf-8` gives `application/json`; a label that is no media type gives `null`. */
export const mediaTypeOf = (label: string | null | undefined): string | null =>
  /^\s*([\w.+-]+\/[\w.+-]+)/.exec(label ?? "")?.[1]?.toLowerCase() ?? null;

export const isJsonMediaType = (mediaType: string | null): boolean => mediaType !== null && JSON_TYPE.test(mediaType);
