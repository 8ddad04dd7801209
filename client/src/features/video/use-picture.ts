import { useEffect, useState } from "preact/compat";
import { Stored } from "../../browser/stored.ts";
import { useHidden } from "../../browser/use-hidden.ts";
import { useStore } from "../../browser/use-store.ts";
import type { Presented } from "../table/presenter.ts";
import type { Reception, Viewer } from "./viewer.ts";

const CONNECTING: Reception = { status: "connecting" };

const isPutAway = new Stored("pictureHidden", false, "tab");

export interface PictureState {
  /** Null when there is no picture, or the viewer has hidden it. */
  reception: Reception | null;
  /** It takes a part of the stage. One that will not come leaves that to the cards. */
  isPlaced: boolean;
  isHidden: boolean;
  /** The dealer can be heard. */
  isHeard: boolean;
  isMuted: boolean;
  setHidden: (hidden: boolean) => void;
  setMuted: (muted: boolean) => void;
}

/** The table's picture, for as long as it has one. `bearer` opens a room's shut door. */
export function usePicture({ view }: Presented, bearer: string | undefined, isWanted = true): PictureState {
  const camera = isWanted && view?.camera?.status === "live" && !view.closed ? view.camera : null;
  const [reception, setReception] = useState(CONNECTING);
  // A browser plays sound only after a touch, so every visit starts muted.
  const [isMuted, setMuted] = useState(true);
  const isHidden = useStore(isPutAway) && !!camera;
  // A page that nobody sees or hears gives up its place, and its data.
  const isIdle = useHidden() && (isMuted || !camera?.sound);
  const table = view?.id;
  const watched = isHidden || isIdle ? undefined : camera?.id;
  useEffect(() => {
    if (!table || !watched) return;
    let [viewer, isOver] = [null as Viewer | null, false];
    import("./viewer.ts").then(
      (loaded) => {
        if (!isOver) viewer = new loaded.Viewer(table, bearer, setReception);
      },
      () => isOver || setReception({ status: "notLoaded" }),
    );
    return () => {
      isOver = true;
      viewer?.stop();
      setReception(CONNECTING);
    };
  }, [table, watched, bearer]);
  const shown = camera && !isHidden ? reception : null;
  return {
    reception: shown,
    isPlaced: ["connecting", "playing", "frozen"].includes(shown?.status ?? ""),
    isHidden,
    isHeard: shown?.status === "playing" && !!camera?.sound && !isMuted,
    isMuted,
    setHidden: (hidden) => isPutAway.set(hidden),
    setMuted,
  };
}
