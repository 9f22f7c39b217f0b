// Weighs one side against the other, and sends a squad to the nearest town that it does not hold.
#include "..\macros.hpp"
private ["_side", "_enemy", "_base", "_posture", "_previous", "_myTowns", "_enemyTowns", "_mine", "_theirs", "_target"];
_side = _this select 0;
_enemy = if (_side == west) then {east} else {west};
_base = getMarkerPos format ["respawn_%1", _side];
_previous = "";
sleep (30 + random 60);

while {true} do {
	_myTowns = {_x == _side} count OUT_owners;
	_enemyTowns = {_x == _enemy} count OUT_owners;
	_mine = {side _x == _side && !isPlayer _x} count allUnits;
	_theirs = {side _x == _enemy && !isPlayer _x} count allUnits;

	_posture = "HOLD";
	if (_myTowns > _enemyTowns) then {_posture = "PRESS"};
	if (_myTowns < _enemyTowns) then {_posture = "DEFEND"};
	missionNamespace setVariable [format ["OUT_mode_%1", _side], if (_enemyTowns - _myTowns > 2) then {"laststand"} else {"spearhead"}];

	if (_posture != _previous) then {
		_previous = _posture;
		diag_log ("AICOMSTAT|v1|POSTURE|" + str _side + "|" + str MINUTE + "|" + _posture
			+ "|myTowns=" + str _myTowns + "|enTowns=" + str _enemyTowns + "|myStr=" + str _mine + "|enStr=" + str _theirs
			+ "|myEff=" + str (_mine + 2 * _myTowns) + "|enEff=" + str (_theirs + 2 * _enemyTowns)
			+ "|townStr=2|garBodies=0|strikeOn=false");
	};

	if (_myTowns >= 4 && isNil format ["OUT_launcher_%1", _side]) then {
		missionNamespace setVariable [format ["OUT_launcher_%1", _side], "MAZ_543_SCUD_TK_EP1" createVehicle _base];
		["INFORMATION", format ["%1 built its launcher", _side]] call OUT_fnc_log;
	};

	_target = "";
	{
		if ((OUT_owners select _forEachIndex) != _side) then {
			if (_target == "" || {(getMarkerPos _x distance _base) < (getMarkerPos _target distance _base)}) then {_target = _x};
		};
	} forEach OUT_towns;
	if (_target != "") then {[_side, _base, _target] execVM "Server\Assault.sqf"};

	sleep (150 + random 90);
};
