import { PassThrough } from 'node:stream';
import { onTestFinished } from 'vitest';
import {
  createConnection,
  createProtocolConnection,
  FileChangeType,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { MemoryHost } from '../../server/src/host/memoryHost';
import { serve } from '../../server/src/lsp/server';
import { MISSION } from './fixtures';
import { TestClient, type ClientOptions } from './testClient';

/** A client of a server in this process, whose disk is in memory. */
export class MemoryClient extends TestClient {
  readonly disk: MemoryHost;

  constructor(root: string) {
    const [toServer, toClient, disk] = [new PassThrough(), new PassThrough(), new MemoryHost()];
    serve(createConnection(new StreamMessageReader(toServer), new StreamMessageWriter(toClient)), disk);
    const connection = createProtocolConnection(new StreamMessageReader(toClient), new StreamMessageWriter(toServer));
    super(connection, root, (path) => Buffer.from(disk.read(path)).toString());
    this.disk = disk;
  }

  /** Writes a file, or deletes it for `undefined`, and tells the server as an editor's watcher would. */
  changeOnDisk(file: string, text: string | undefined): void {
    const path = this.path(file);
    const written = this.disk.status(path) ? FileChangeType.Changed : FileChangeType.Created;
    if (text === undefined) this.disk.delete(path);
    else this.disk.write(path, text);
    const type = text === undefined ? FileChangeType.Deleted : written;
    this.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: this.uri(file), type }] });
  }
}

/** Starts a server on `files`, which ends with the test. */
export async function start(
  files: Readonly<Record<string, string>> = MISSION,
  { root = '/project', ...options }: ClientOptions & { root?: string } = {},
): Promise<MemoryClient> {
  const client = new MemoryClient(root);
  client.disk.write(client.path('README.md'), '');
  for (const [file, text] of Object.entries(files)) client.disk.write(client.path(file), text);
  await client.initialize(options);
  onTestFinished(async () => {
    await client.request('shutdown');
    client.connection.dispose();
  });
  return client;
}
