// A link's fragment is `link/VERSION/DATA`. DATA is a bundle as JSON, in zlib, in base64url.

import * as v from "valibot";
import { Bundle } from "./records.ts";

const VERSION = "2";
const MAX_BYTES = 2 ** 22;
/** Browsers refuse longer addresses. */
const MAX_LENGTH = 2 ** 20;

export class LinkError extends Error {}

export async function writeLink(bundle: Bundle): Promise<string> {
  // Parsing drops what a link does not carry.
  const json = new Blob([JSON.stringify(v.parse(Bundle, bundle))]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > MAX_BYTES || base64.length > MAX_LENGTH) {
    throw new LinkError("This is too much for a link. Download it, and send the files.");
  }
  return `link/${VERSION}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, sink): void {
      size += chunk.length;
      if (size > MAX_BYTES) throw new RangeError("too long");
      sink.enqueue(chunk);
    },
  });
}

export async function readLink(version: string, data: string): Promise<Bundle> {
  if (Number(version) > Number(VERSION)) {
    throw new LinkError("This link was made by a newer version of cgt. Open it where it was made.");
  }
  try {
    v.parse(v.picklist(["1", VERSION]), version);
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited());
    return v.parse(Bundle, await new Response(json).json());
  } catch {
    throw new LinkError("This link is damaged. It may have been cut short when it was copied, so ask for it again.");
  }
}
