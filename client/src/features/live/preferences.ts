import { Stored } from "../../browser/stored.ts";

export const preferences = {
  sound: new Stored<boolean>("sound", true),
  squeeze: new Stored<boolean>("squeeze", true),
  shortcuts: new Stored<boolean>("shortcuts", true),
};
