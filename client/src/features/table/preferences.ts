import { Stored } from "../../browser/stored.ts";

export const preferences = {
  sound: new Stored<boolean>("sound", true),
  voice: new Stored<boolean>("voice", true),
  vibration: new Stored<boolean>("vibration", true),
  squeeze: new Stored<boolean>("squeeze", true),
  allRoadsUp: new Stored<boolean>("allRoadsUp", false),
  shortcuts: new Stored<boolean>("shortcuts", true),
};
