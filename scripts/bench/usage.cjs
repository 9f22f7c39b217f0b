// Preloaded into a measured process, which then notes its own use of memory and processor. That works on every system.
const { writeFileSync } = process.getBuiltinModule('node:fs');

function note() {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const usage = { peakMib: Math.round(maxRSS / 1024), processorMs: (userCPUTime + systemCPUTime) / 1000 };
  if (process.send && process.connected) process.send(usage);
  else writeFileSync(process.env.RPT_LENS_USAGE_FILE, JSON.stringify(usage));
}

if (process.send) process.on('message', note);
else process.on('exit', note);
