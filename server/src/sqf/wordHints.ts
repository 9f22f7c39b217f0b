// `a b c` is either two unary commands or one binary. There is no table of commands: these common words only
// settle that choice, and any other word is read from what stands around it.

function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Words that are never variables, and take an operand when nothing stands to their left. */
export const UNARY_WORDS = words(`
  if while for switch case default waituntil with try throw private params not call compile execvm
  preprocessfile preprocessfilelinenumbers loadfile diag_log format str text localize toupper tolower tostring toarray
  typename isnil isnull count round floor ceil abs sqrt sin cos tan random parsenumber sleep uisleep hint
  name side group leader units vehicle driver gunner commander crew owner netid typeof alive local isplayer
  getplayeruid getpos getposatl getposasl position getdir getdammage damage speed fuel score getnumber gettext getarray
`);

/** Words that join two operands when one stands to their left. */
export const BINARY_WORDS = words(`
  then else exitwith do from to step foreach count catch call spawn execvm and or mod min max atan2 select set in find
  getvariable setvariable distance iskindof callextension addeventhandler nearentities nearobjects knowsabout
`);

/** Words that stand alone. */
export const NULLARY_WORDS = words(`
  true false nil player time west east resistance civilian objnull grpnull missionnamespace uinamespace
  diag_fps diag_fpsmin diag_ticktime diag_frameno worldname missionname isserver isdedicated configfile
`);

const LEVELS = ['|| or', '&& and', '== != < > <= >= >>', ':', 'else', '+ - min max', '* / % mod atan2', '^', '#'];
const precedences = new Map(
  LEVELS.flatMap((level, index) => level.split(' ').map((word) => [word, index + 1] as const)),
);
const COMMAND_PRECEDENCE = precedences.get(':')!;

export function precedenceOf(operator: string, isWord: boolean): number | undefined {
  return precedences.get(operator) ?? (isWord ? COMMAND_PRECEDENCE : undefined);
}

/** No command has an underscore, apart from the `diag_` ones. */
export function isVariableName(id: string): boolean {
  return id[0] === '_' || (id.includes('_') && !id.startsWith('diag_'));
}
