import { createConnection } from 'vscode-languageserver/node';
import { diskHost } from '../host/diskHost';
import { serve } from './server';

export function serveOnStdio(): void {
  serve(createConnection(process.stdin, process.stdout), diskHost);
}
