import type { StoredText } from "./container.ts";
import { fileChanged } from "./refusals.ts";

/** Reads ranges of the text, in ascending order. Text with no random access is streamed once, skipping the rest. */
export function openTextCursor(text: StoredText): (start: number, length: number) => Buffer {
  if (text.readAt) return text.readAt;
  const chunks = text.chunks()[Symbol.iterator]();
  let chunk: Buffer = Buffer.alloc(0);
  let chunkStart = 0;
  return (start, length) => {
    const range = Buffer.allocUnsafe(length);
    for (let filled = 0; filled < length; ) {
      const offset = start + filled - chunkStart;
      if (offset < chunk.length) {
        filled += chunk.copy(range, filled, offset);
        continue;
      }
      const next = chunks.next();
      if (next.done) throw fileChanged();
      chunkStart += chunk.length;
      chunk = next.value;
    }
    return range;
  };
}
