import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import type { StoredText } from "./container.ts";

function transcoder(encoding: string): (chunk: Buffer) => Buffer {
  const decoder = new TextDecoder(encoding);
  return (chunk) => Buffer.from(decoder.decode(chunk, { stream: true }));
}

export function asUtf8(text: StoredText): StoredText {
  const [first = Buffer.alloc(0)] = text.chunks();
  const encoding = getBOMEncoding(first) ?? "utf-8";
  if (encoding === "utf-8") return text;
  return {
    async *stream(): AsyncGenerator<readonly [Buffer, number]> {
      const transcode = transcoder(encoding);
      for await (const [chunk, done] of text.stream()) yield [transcode(chunk), done];
    },
    *chunks(): Generator<Buffer> {
      const transcode = transcoder(encoding);
      for (const chunk of text.chunks()) yield transcode(chunk);
    },
  };
}
