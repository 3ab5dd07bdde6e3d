const NAME =
  /pass|pw|psk|secret|token|key|jwt|[cx]srf|bearer|credential|auth(?!or(?!iz))|cookie|saml|assertion|verifier|sess|sid|pin(?![a-z]{2})|otp|cv[vc]|code|sig|hmac|nonce|crumb|ticket|sensitive/;
const AS_NAME = /[\w.\-[\]]{0,60}(?:\\*["']?\s*[:=>]|%[235]|&quot|\\u00|\\*"(?:\r?\n|\\r|\s+\w+=))/;
const AS_LABEL = /[\w.-]{0,60}\\*"(?<=(?:name|key|type|field|header|id)\\*"\s{0,3}:\s{0,3}\\*"[\w.-]{1,100}\\*")/;
const SHAPE =
  /eyJ|-BEGIN|\$(?:2[abxy]?\$|argon|scrypt|apr1|[156y]\$)|pbkdf2|gh[opsur]_|github_pat|glpat|glsa_|xox.-|k_live|k_test|whsec|sk-|AIza|ya29|A[KS]IA|Bearer|:\\*\/\\*\/[^\s/"]{1,2200}@|%40|hooks|(?:password|reset|link|email|token)\\*\//;
const HINT = new RegExp(`(?:${NAME.source})(?:${AS_NAME.source}|${AS_LABEL.source})|${SHAPE.source}`, "i");

/** A quick test that spares most texts a closer look. It passes all that a name or a shape could give away. */
export const hintsAtCredential = (text: string): boolean => HINT.test(text);
