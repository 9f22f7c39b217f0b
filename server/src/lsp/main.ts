import { createConnection } from 'vscode-languageserver/node';
import { diskHost } from '../host/diskHost';
import { tuneRuntime } from '../host/tuneRuntime';
import { serve } from './server';

tuneRuntime();
// The client names the transport on the command line.
serve(createConnection(), diskHost);
