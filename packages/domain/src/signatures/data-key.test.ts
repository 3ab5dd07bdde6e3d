import { expect, test } from "@jest/globals";
import { isDataKey } from "./data-key.ts";

test.each(
  `id user_id createdAt @type $ref _links __proto__ x-total og:title sha256 md5 oauth2ClientId address_line1 ipv4
   http.status_code items[0][id] größe 名前 p95 base64Data s3_bucket_name utf8`.split(/\s+/),
)("%s is a name", (key) => expect(isDataKey(key)).toBe(false));

test.each([
  ...`7 -1 ann@example.com /docs/a.md 2026-01-31 3f2b8c1e-9d4a-4b7e-8f10-2c6d5e4a3b21 deadbeef01 cus_9s6XKzkNRiz8i3
      User:12 task-7 v1.2.3 https://a.example/b example.com README.md adx4kq9zpt3gwe 10.0.0.1`.split(/\s+/),
  "",
  "Quarterly plan",
  "a".repeat(101),
])("%s is data", (key) => expect(isDataKey(key)).toBe(true));
