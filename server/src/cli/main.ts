import { Output } from './output';
import { run } from './run';

// The reader of a pipe has seen enough, as `head` does. That is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || error.code === 'EOF') process.exit(0);

  process.stderr.write(`rpt-lens: cannot write the output: ${error.message}\n`);
  process.exit(2);
});

void run(process.argv.slice(2), new Output(process.stdout, process.stderr)).then((status) => {
  process.exitCode = status;
});
