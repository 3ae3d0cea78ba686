// A web server for one test, which can change what it serves, or stop. Its port is new, and so is the page's storage.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const BUILT = fileURLToPath(new URL("../dist", import.meta.url));

export class Host {
  /** The folder on disk that each folder of the host shows. */
  readonly sites = new Map([["/cgt/", BUILT]]);
  /** The paths of the files that it has been asked for. */
  readonly asked: string[] = [];
  private readonly server = createServer((request, response) => {
    const path = request.url!;
    const folder = [...this.sites.keys()].sort().findLast((folder) => path.startsWith(folder));
    if (!folder) return void response.writeHead(404, { "Content-Type": "text/html" }).end("Not found");
    this.asked.push(path);
    request.url = path.slice(folder.length - 1);
    sirv(this.sites.get(folder), { dev: true, etag: true })(request, response);
  });
  private port = 0;

  address(path = "/cgt/"): string {
    return `http://127.0.0.1:${this.port}${path}`;
  }

  async start(): Promise<void> {
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = (this.server.address() as AddressInfo).port;
  }

  async stop(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }
}
