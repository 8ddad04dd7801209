import "./table.css";
import "./table-sizes.css";
import { isHeatOn, isTournamentOn, MAIN, roomOf } from "@baccarat/shared";
import { type ReactElement, useCallback, useEffect, useState } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { useMedia } from "../../browser/use-media.ts";
import { useStore } from "../../browser/use-store.ts";
import { useWakeLock } from "../../browser/use-wake-lock.ts";
import { Spots } from "../../features/betting/spots.tsx";
import { TypingNotice } from "../../features/betting/typing-notice.tsx";
import { useBetting } from "../../features/betting/use-betting.ts";
import { useShortcuts } from "../../features/betting/use-shortcuts.ts";
import { ChatLog } from "../../features/chat/chat.tsx";
import { TalkBar } from "../../features/chat/talk-bar.tsx";
import { useOdds } from "../../features/help/use-odds.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { useReloadOnUpgrade } from "../../features/requests/reload.tsx";
import { RoomBar } from "../../features/room/room-bar.tsx";
import { useLead } from "../../features/room/use-lead.ts";
import { useRoomAtTable } from "../../features/room/use-room-table.ts";
import { Announcer } from "../../features/stage/announcer.tsx";
import { useHeatParts } from "../../features/stage/heat/use-heat-parts.ts";
import { Rail } from "../../features/stage/rail.tsx";
import { hasReady, Ready, useAttending } from "../../features/stage/ready.tsx";
import type { SessionProps } from "../../features/stage/session.ts";
import { Stage } from "../../features/stage/stage.tsx";
import { Strip } from "../../features/stage/strip.tsx";
import { Alerts } from "../../features/stage/table-notices.tsx";
import { preferences } from "../../features/table/preferences.ts";
import { ownSqueeze } from "../../features/table/presenter.ts";
import { isOwnTurn } from "../../features/table/session.ts";
import { useSounds } from "../../features/table/sounds.ts";
import { PictureNotice } from "../../features/video/picture.tsx";
import { usePicture } from "../../features/video/use-picture.ts";
import { useCalls } from "../../features/voice/use-calls.ts";
import { VoiceSwitch } from "../../features/voice/voice-switch.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { DialogNotice } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useTitle } from "../../ui/page.tsx";
import { Toast } from "../../ui/toast.tsx";
import { Dock, type Seating } from "./dock.tsx";
import { FlyingChips } from "./flying-chips.tsx";
import { type Panel, Panels } from "./panels.tsx";
import { PeopleAndChat } from "./people.tsx";
import { Squeeze, turnHeldCards } from "./squeeze.tsx";
import { StageTop, useFirstStep } from "./stage-top.tsx";
import { TopBar } from "./top-bar.tsx";

interface TableScreenProps extends SessionProps {
  seating: Seating;
  trouble: string | null;
}

/** A table that has just been opened comes with `?invite`. It is dropped, so that a reload does not invite again. */
function takeInviteParam(): Panel | null {
  if (!new URLSearchParams(location.search).has("invite")) return null;
  history.replaceState(null, "", location.pathname);
  return "invite";
}

export function TableScreen({ session, shown, seating, trouble }: TableScreenProps): ReactElement {
  const table = { session, shown };
  const { view } = shown;
  const squeeze = ownSqueeze(shown);
  const [panel, setPanel] = useState<Panel | null>(takeInviteParam);
  const inRoom = useRoomAtTable(table, () => setPanel((open) => (open && open !== "menu" ? open : "standings")));
  const [wantsChat, setChatOpen] = useState(false);
  const lead = useLead(table);
  useAttending(table);
  // A podium would hide the next contest's first round.
  const contestNumber = view.contest?.number;
  useEffect(() => setPanel((open) => (open === "standings" ? null : open)), [contestNumber]);
  const { code: parts, failure } = useHeatParts(!!view.contest?.heats);
  const { heat } = view;
  const inTournament = isTournamentOn(view.contest);
  const answerCall = (): void => {
    setPanel(null);
    if (session.connection.state.role !== "player") void seating.sit();
  };
  // The table is waiting for cards or a bet that a dialog would hide.
  const isHolding = !!squeeze;
  const isAwaited = isHolding || isOwnTurn(shown);
  useEffect(() => {
    if (!isAwaited || document.activeElement?.matches(".input")) return;
    setPanel(null);
    setChatOpen(false);
  }, [isAwaited]);
  const hasSidebar = useMedia("(min-width: 72rem) and (min-height: 36rem)");
  const isChatOpen = wantsChat && !hasSidebar;
  const betting = useBetting(session, shown, seating.leaving === "asked");
  useTitle(wording.stock(view.name));
  useSounds(session, shown);
  const picture = usePicture(shown, session.token);
  useCalls(shown, picture.isHeard);
  useWakeLock(shown.role === "player" || inTournament);
  const odds = useOdds(view, panel === "help");
  const lines = useStore(session.outbox.$lines);
  const isSending = lines.length > 0 || seating.leaving === "asked" || Object.keys(betting.marks).length > 0;
  useReloadOnUpgrade(shown.status === "offline", !isSending && (view.phase === "betting" || !!view.result));
  const typingBursts = useShortcuts(betting, session.slip, () => turnHeldCards(table));
  const keepsRoads = useStore(preferences.allRoadsUp);
  const isLow = useMedia("(max-height: 38rem), (max-width: 19.99rem)");
  const hasNews = !!view.payouts?.winners || !!lead.newLeader;
  // Where the stage has no room for them, or nobody to tell, the strip names them.
  const showsWinners = hasNews && view.crowd.seated > 1 && !(keepsRoads || isChatOpen || isLow || picture.isPlaced);
  const openFriend = useCallback((friend: string): void => setPanel({ friend }), []);
  const isWatching = !!shown.squeeze && shown.role === "player";
  const firstStep = useFirstStep(shown);
  return (
    <div className="table-screen screen" data-variant={view.variant} data-phase={view.phase} data-sidebar={hasSidebar}>
      <TopBar shown={shown} room={inRoom.room} onOpen={setPanel}>
        {roomOf(view.id) !== MAIN && (
          <RoomBar {...table} {...inRoom} onOpen={setPanel}>
            {parts && heat && inTournament && <parts.HeatPlace {...table} heat={heat} />}
          </RoomBar>
        )}
      </TopBar>
      <main className="table-main" data-squeeze={isHolding ? "holding" : isWatching ? "watching" : undefined}>
        <div className="table-felt felt">
          <Strip
            {...table}
            picture={picture}
            newLeader={lead.newLeader}
            onlyCounts={showsWinners}
            onOpenFairness={() => setPanel("fairness")}
          >
            <VoiceSwitch />
          </Strip>
          <Stage
            {...table}
            picture={picture}
            top={
              isChatOpen ? (
                <ChatLog {...table} />
              ) : (
                <StageTop
                  shown={shown}
                  lead={lead}
                  showsWinners={showsWinners}
                  firstStep={firstStep.underPeople}
                  canInvite={!isFramed && inRoom.room?.door === "open"}
                  board={
                    parts && isHeatOn(heat) && <parts.Board {...table} heat={heat} onRoads={() => setPanel("roads")} />
                  }
                  onOpen={setPanel}
                />
              )
            }
            keepsTop={keepsRoads}
            isChatOpen={isChatOpen}
            firstStep={firstStep.inCall}
            prompt={
              hasReady(view) &&
              betting.isOpen && <Ready key={view.round} {...table} betting={betting} firstStep={firstStep.inCall} />
            }
          >
            <Alerts {...table} trouble={trouble} balance={betting.balance}>
              {seating.leaving === "asked" && shown.role === "player" && <Notice>{t("table:leaving")}</Notice>}
              {seating.leaving === "kept" && <Toast tone="warn">{t("table:leaveRefused")}</Toast>}
              {seating.leaving === "dropped" && shown.role === "player" && (
                <Toast tone="warn">{t("table:leaveDropped")}</Toast>
              )}
              {lines.some(({ unsent }) => unsent) && <Toast tone="warn">{t("table:lineNotSent")}</Toast>}
              {failure}
              {parts && heat && <parts.HeatNotices {...table} heat={heat} onCalled={answerCall} />}
              <TypingNotice bursts={typingBursts} />
              <PictureNotice {...table} picture={picture} />
            </Alerts>
          </Stage>
          <div className="table-layout">
            <Spots view={view} betting={betting} settlement={shown.you?.settlement ?? null} />
            {squeeze && <Squeeze key={squeeze.positions[0]} {...table} squeeze={squeeze} />}
          </div>
          <Rail {...table} leader={lead.leader} isChatInSight={hasSidebar || isChatOpen} onChoose={openFriend} />
        </div>
        <Dock shown={shown} betting={betting} seating={seating} />
        {!hasSidebar && <TalkBar {...table} isOpen={isChatOpen} setOpen={setChatOpen} />}
        <Announcer shown={shown} newLeader={lead.newLeader} />
        {view.result && <FlyingChips key={view.round} shown={shown} />}
      </main>
      {hasSidebar && (
        <aside className="table-sidebar panel stack" aria-label={t("table:peopleAndChat")}>
          <PeopleAndChat {...table} onChoose={openFriend} />
        </aside>
      )}
      <DialogNotice.Provider value={<ErrorNotice error={trouble} />}>
        {panel && (
          <Panels
            {...table}
            {...inRoom}
            panel={panel}
            seating={seating}
            betting={betting}
            odds={odds}
            onOpen={setPanel}
          />
        )}
      </DialogNotice.Provider>
    </div>
  );
}
