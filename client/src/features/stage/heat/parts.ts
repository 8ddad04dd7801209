import { BracketButton } from "../../room/bracket.tsx";
import { OwnHeat } from "../../room/own-heat.tsx";
import { Board, HeatPlace } from "./board.tsx";
import { HeatNotices } from "./notices.tsx";
import { Sidelines } from "./sidelines.tsx";

export const HEAT_PARTS = { Board, BracketButton, HeatNotices, HeatPlace, OwnHeat, Sidelines };
