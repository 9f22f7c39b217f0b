// Writes a line of free text: ["INFORMATION", "message"] call OUT_fnc_log
private ["_level", "_message"];
_level = _this select 0;
_message = _this select 1;

diag_log format ["[OUTPOST (%1)] %2", _level, _message];
