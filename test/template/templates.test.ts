import { describe, expect, test } from 'vitest';
import { type Files, templatesOf } from '../support/project';

test.each([
  ["DIAG_LOG Format ['T|v1|a=%2|b=%1', _x, _y]", 'T|v1|a=‹_y›|b=‹_x›'],
  ['diag_log ("T|v1|" + _name + "|fps=" + str _fps)', 'T|v1|‹_name›|fps=‹str _fps›'],
  ['_l = "T|v1"; if (c) then {_l = _l + "|x=1"}; diag_log _l', 'T|v1⟦|x=1⟧?'],
  ['_l = "T|v1"; {_l = _l + "|" + _x} forEach a; diag_log _l', 'T|v1⟦|‹_x›⟧*'],
  ['_l = "T|v1"; while {c} do {_l = format ["%1|%2", _l, _i]}; diag_log _l', 'T|v1⟦|‹_i›⟧*'],
  ['diag_log ("T|s=" + (if (c) then {"a"} else {"b"}))', 'T|s=⟦a¦b⟧'],
  ['diag_log ("T|s=" + (switch (c) do {case 1: {"a"}; default {"b"}}))', 'T|s=⟦a¦b⟧'],
  ['diag_log format ["T|%1|z=1", format ["a=%1", _a]]', 'T|a=‹_a›|z=1'],
  ['_l = "old"; _l = "new"; diag_log _l', 'new'],
  ['_l = "kept"; if (c) exitWith {_l = "left"}; diag_log _l', 'kept'],
  ['diag_log text "say ""hi"""', 'say "hi"'],
  ['diag_log ["pos", _p]', '["pos",‹_p›]'],
  ['diag_log /* note */ "http://x"', 'http://x'],
  ['#define M "T|v1|x=1"\ndiag_log M', 'T|v1|x=1'],
  ['#include "inc\\M.hpp"\ndiag_log M', 'T|v1|x=1'],
  ['#define LOG(x) diag_log ("T|" + \\\r\n #x)\r\nLOG(up);', 'T|up'],
  ['#define M "T|" + \\\r "up"\rdiag_log (M)', 'T|up'],
  ['diag_log (PREFIX + "|a=1")', 'T|v1|a=1'],
  ['player addEventHandler ["killed", {diag_log "in code"}]', 'in code'],
])('%j prints %s', async (sqf, template) => {
  const others = { 'Inc/m.hpp': '#define M "T|v1|x=1"', 'constants.sqf': 'PREFIX = "T|v1";' };
  expect(await templatesOf(sqf, others)).toEqual([template]);
});

test.each(['// diag_log "T|v1"', '/* diag_log "T|v1" */', 'hint "diag_log"', 'my_diag_log = 1', ''])(
  '%j has no emitter',
  async (sqf) => {
    expect(await templatesOf(sqf)).toEqual([]);
  },
);

describe('wrappers', () => {
  const inFile: Files = {
    'init.sqf': 'MY_Log = compile preprocessFileLineNumbers "Common\\Log.sqf";',
    'common/log.sqf': '_level = _this select 0; _text = _this select 1; diag_log format ["[%1] %2", _level, _text];',
  };

  test.each<[string, Files, string[]]>([
    ['["INFO", format ["x %1", _a]] call MY_Log', inFile, ['[INFO] x ‹_a›']],
    ['["INFO", "x"] Spawn my_log', inFile, ['[INFO] x']],
    ['["INFO", "x"] execVM "common\\log.sqf"', inFile, ['[INFO] x']],
    ['["x"] call WARN', { ...inFile, 'w.sqf': 'WARN = {["WARN", _this select 0] call MY_Log}' }, ['[WARN] x']],
    ['["A", "x"] call PASS', { ...inFile, 'w.sqf': 'PASS = {_this call MY_Log}' }, ['[A] x']],
    ['"T|v1|a=1" call SAY', { 'w.sqf': 'SAY = {diag_log _this}' }, ['T|v1|a=1']],
    ['"up" call SAY', { 'w.sqf': 'SAY = {diag_log ("[M] " + _this)}' }, ['[M] up']],
    ['["up"] call SAY', { 'w.sqf': 'SAY = {params ["_m"]; diag_log _m}' }, ['up']],
    ['_say = {diag_log ("T|" + _this)}; "a=1" call _say', {}, ['T|‹_this›', 'T|a=1']],
    ['["up"] call {diag_log ("T|" + (_this select 0))}', {}, ['T|up']],
    ['["x"] call MY_Log', { 'w.sqf': 'MY_Log = {hint (_this select 0)}' }, []],
    ['["x"] call KILL', { 'w.sqf': 'KILL = {diag_log format ["unit has been killed by %1", _this select 0]}' }, []],
    ['"x" call A', { 'w.sqf': 'A = {_this call B}; B = {_this call A; diag_log _this}' }, ['x']],
  ])('%s', async (sqf, others, templates) => {
    expect(await templatesOf(sqf, others)).toEqual(templates);
  });
});
