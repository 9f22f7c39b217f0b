import { findFileNote, modulesOf } from '../reference/modules';
import { pathOfUri } from '../workspace/uris';
import type { Workspace } from '../workspace/workspace';
import { familyPage } from './explain/familyPage';
import { knowledgeOfScript } from './explain/knowledge';
import { filePage, modulePage } from './explain/moduleText';
import type { Markdown } from './markdown';

export type NotesAddress = { readonly file: string } | { readonly module: string } | { readonly family: string };

function pageAt(workspace: Workspace, address: NotesAddress): Markdown | undefined {
  const { project } = workspace;
  const path = 'file' in address ? pathOfUri(address.file) : undefined;
  const mission = path === undefined ? project.mainMission : project.index.missionOf(path);
  const knowledge = knowledgeOfScript(workspace, { mission, reference: project.referenceAt(path ?? mission?.root) });
  if ('family' in address) return familyPage(address.family, knowledge);
  if ('module' in address) {
    const module = modulesOf(knowledge.reference).find(({ moduleName }) => moduleName === address.module);
    return module && modulePage(module, knowledge);
  }
  const known = path === undefined ? undefined : findFileNote(knowledge.reference, path);
  return known && filePage(path!, known, knowledge);
}

/** A page of Markdown with all that the reference says about a file, a module or a family. */
export function notesAt(workspace: Workspace, address: NotesAddress): string {
  return pageAt(workspace, address)?.value ?? 'The reference has no notes on this.';
}
