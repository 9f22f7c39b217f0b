private ["_victim", "_killer", "_killerUid", "_killerSide", "_weapon", "_line"];
_victim = _this select 0;
_killer = _this select 1;
if (isNull _killer || _killer == _victim) exitWith {};

_killerUid = getPlayerUID _killer;
_killerSide = side group _killer;
_weapon = typeOf vehicle _killer;

// A killer who is deleted during this pause becomes a null object.
sleep 2;

OUT_sequence = OUT_sequence + 1;
_line = "WASPSTAT|v1|" + str OUT_sequence + "|KILL|" + _killerUid + "|" + getPlayerUID _victim;
_line = _line + "|" + str _killerSide + "|" + str (_victim getVariable "side") + "|" + _weapon;
_line = _line + "|" + str (round (_killer distance _victim)) + "|INF|hw=|vc=" + typeOf _victim;
diag_log (_line + "|t=" + str (round time));
