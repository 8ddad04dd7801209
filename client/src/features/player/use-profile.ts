import { type ErrorBody, MAIN, type Profile } from "@baccarat/shared";
import { useEffect } from "preact/compat";
import { type Player, signOut, updateNameAndFace } from "./players.ts";
import { useOwn } from "./use-feed.ts";

/** Forgets the player if this says that the server has. */
export function useSignOutOn(error: ErrorBody | null, token: string | undefined): void {
  useEffect(() => {
    if (token && error?.code === "bad-token") signOut(token, error);
  }, [error, token]);
}

/** The player as the server has them. It also brings the browser's own record of them up to date. */
export function useProfile({ token }: Player, version?: unknown): Profile | null {
  const { data: profile, error } = useOwn("GET /rooms/:room/me", MAIN, token, version);
  useSignOutOn(error, token);
  useEffect(() => {
    if (profile) updateNameAndFace(profile);
  }, [profile]);
  return profile;
}
