import { counterpartIn, isSameText } from '../mission/lineage';
import { mismatchOf } from '../mission/parserIndex';
import type { Project } from '../mission/project';
import { roleOf } from '../mission/sourceFiles';
import { groupBy } from '../text/collections';
import { LineIndex } from '../text/lineIndex';
import type { Pace } from '../text/pace';
import type { Finding } from './finding';
import { checkParser, checkProjectFile, checkScript, type CheckOptions } from './sourceChecker';

export interface FileFindings {
  readonly path: string;
  readonly lines: LineIndex;
  readonly findings: readonly Finding[];
}

export interface ProjectCheckOptions extends CheckOptions {
  /** Which files are reported on; by default all. A copy only leaves out what its original reports. */
  readonly includes?: (path: string) => boolean;
}

/** What stays the same about a finding when lines shift and counts change. */
export function fingerprint({ code, message, range }: Finding, lines: LineIndex): string {
  return [
    code,
    message.replace(/\b\d+\b/g, '').replace(/ It is read by .*/, ''),
    lines.text.slice(lines.offsetAt(range.start), lines.offsetAt(range.end)).replace(/\s+/g, ''),
  ].join('\n');
}

function withoutRepeats(own: FileFindings, original: FileFindings): FileFindings {
  const known = groupBy(original.findings, (finding) => fingerprint(finding, original.lines));
  return { ...own, findings: own.findings.filter((finding) => !known.get(fingerprint(finding, own.lines))?.pop()) };
}

function checkScriptOnce(project: Project, path: string, options: ProjectCheckOptions): FileFindings | undefined {
  const mission = project.index.missionOf(path);
  const file = project.index.file(path);
  if (!mission || !file) return undefined;
  const source = project.lineages.get(mission)?.source ?? mission;
  const counterpart = source === mission ? undefined : counterpartIn(source, mission, file);
  const original = counterpart && (options.includes?.(counterpart.path) ?? true) ? counterpart : undefined;
  if (original && isSameText(file, original)) return { path, lines: file.lines, findings: [] };
  const own = { path, lines: file.lines, findings: checkScript(project, mission, file, options) };
  if (!original || own.findings.length === 0) return own;
  return withoutRepeats(own, {
    path,
    lines: original.lines,
    findings: checkScript(project, source, original, options),
  });
}

/** The findings of one script, parser or project file. */
export function checkFile(project: Project, path: string, options: ProjectCheckOptions = {}): FileFindings | undefined {
  const parser = project.parsers.byPath.get(path);
  if (parser) return { path, lines: parser.lines, findings: checkParser(project, parser, options) };
  const projectFile = project.projectFiles.byPath.get(path);
  if (projectFile) {
    return { path, lines: new LineIndex(projectFile.text), findings: checkProjectFile(projectFile, options) };
  }
  return roleOf(path) === 'script' ? checkScriptOnce(project, path, options) : undefined;
}

/** Does in slices the work that `checkFile` would otherwise do at once. */
export async function prepareToCheck(project: Project, path: string, pace: Pace): Promise<void> {
  for (const consumer of project.parsers.byPath.get(path)?.consumers ?? []) {
    mismatchOf(consumer, project.allSources);
    await pace.breathe();
  }
  const mission = project.index.missionOf(path);
  const file = project.index.file(path);
  if (!mission || !file) return;
  const source = project.lineages.get(mission)?.source;
  for (const [other, lineage] of project.lineages) {
    const isCompared = other === source || (lineage.role === 'mirror' && lineage.source === mission);
    if (!isCompared || (other !== mission && isSameText(file, counterpartIn(other, mission, file)))) continue;
    await other.prepare(pace);
    await mission.prepare(pace);
  }
}

/** Every file that can have findings, sources before their copies. */
export function checkablePaths(project: Project): string[] {
  const scripts = [...project.lineages.keys()]
    .flatMap(({ files }) => files.map(({ path }) => path))
    .filter((path) => roleOf(path) === 'script');
  return [...project.projectFiles.byPath.keys(), ...scripts, ...project.parsers.byPath.keys()];
}

export function checkProject(project: Project, options: ProjectCheckOptions = {}): FileFindings[] {
  // A project file above the checked folder still decides the results, so a fault in it must show.
  const paths = checkablePaths(project).filter(
    (path) => roleOf(path) === 'project' || (options.includes?.(path) ?? true),
  );
  return paths.flatMap((path) => checkFile(project, path, options) ?? []).filter(({ findings }) => findings.length > 0);
}
