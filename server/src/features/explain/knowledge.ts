import type { Mission } from '../../mission/mission';
import type { Project } from '../../mission/project';
import type { SourceSet } from '../../mission/sourceSet';
import type { Reference } from '../../reference/schema';
import type { Log } from '../../workspace/log';
import type { Script, Workspace } from '../../workspace/workspace';

/** What an explanation draws on. A log and a script give the same explanations from it. */
export interface Knowledge {
  readonly project: Project;
  readonly reference: Reference;
  readonly sources: SourceSet;
  /** Where anchors are looked for. */
  readonly mission: Mission | undefined;
  /** The editor can open a page of notes, so a long hover may leave the rest to that. */
  readonly hasPages: boolean;
}

export function knowledgeOfLog({ project, hasCommands }: Workspace, { reference, sources }: Log): Knowledge {
  return { project, reference, sources, mission: sources.missions[0], hasPages: hasCommands };
}

export function knowledgeOfScript(
  { project, hasCommands }: Workspace,
  { reference, mission }: Pick<Script, 'reference'> & { mission: Mission | undefined },
): Knowledge {
  return { project, reference, mission, sources: project.sourcesWith(mission), hasPages: hasCommands };
}
