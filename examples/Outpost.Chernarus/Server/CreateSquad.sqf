// Returns a new squad: [side, position] call OUT_fnc_createSquad
private ["_side", "_position", "_classes", "_group", "_unit"];
_side = _this select 0;
_position = _this select 1;
_classes = switch (_side) do {
	case west: {["USMC_Soldier_SL", "USMC_Soldier_AR", "USMC_Soldier_LAT", "USMC_Soldier"]};
	case east: {["RU_Soldier_SL", "RU_Soldier_MG", "RU_Soldier_LAT", "RU_Soldier"]};
	default {["GUE_Soldier_CO", "GUE_Soldier_MG", "GUE_Soldier_AT", "GUE_Soldier_1"]};
};

_group = createGroup _side;
{
	_unit = _group createUnit [_x, _position, [], 20, "FORM"];
	// The engine counts the dead as civilians.
	_unit setVariable ["side", _side];
	_unit addEventHandler ["Killed", {_this spawn OUT_fnc_onKilled}];
} forEach _classes;
_group
