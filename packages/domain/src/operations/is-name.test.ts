import { expect, test } from "@jest/globals";
import { isName, isOperationName } from "./is-name.ts";

test.each(
  `id _ createdAt @type $filter __proto__ x-total og:title sha256 oauth2ClientId addressLine1 addressline1 2fa
   http.status_code items[0][id] tags[] größe 名前 base64Data s3_bucket_name iso8601 customfield_10010 getMyAdsById
   X-Amz-Date k8s-cluster includeTop10Results`.split(/\s+/),
)("%s is a name", (text) => expect(isName(text)).toBe(true));

test.each([
  ...`7 -1 ann@example.com /docs/a.md 2026-01-31 3f2b8c1e-9d4a-4b7e-8f10-2c6d5e4a3b21 deadbeef01 cus_9s6XKzkNRiz8i3
      User:12 task-7 v1.2.3 https://a.example/b example.com README.md adx4kq9zpt3gwe 10.0.0.1 qty[4711] t1798894410058
      PBFA97CFB590B2093 xKqPzRtWvBnMaLcD <b> AB3CDEF-GH4JKLM-NPQRSTU`.split(/\s+/),
  "",
  "Quarterly plan",
  "z".repeat(40),
])("%s is a value", (text) => expect(isName(text)).toBe(false));

test.each(["tools/call", "report.csv", "eth_getBlockByNumber"])("%s names an operation", (text) => {
  expect(isOperationName(text)).toBe(true);
});

test.each(["sha256checksum", "base64encoded", "e2eTestId", "ipv4ToIpv6", "useV2Api"])(
  "%s is a name, digits and all",
  (text) => {
    expect(isName(text)).toBe(true);
  },
);

test.each(["e2e4f19ac07b", "md5k7q2x9zp4w"])("%s is a token, however it starts", (text) => {
  expect(isName(text)).toBe(false);
});
