import { createConnection } from 'vscode-languageserver/node';
import { diskHost } from '../host/diskHost';
import { serve } from './server';

// The client names the transport on the command line.
serve(createConnection(), diskHost);
