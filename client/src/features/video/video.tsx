import { type ReactElement, useLayoutEffect, useRef } from "preact/compat";

interface VideoProps {
  stream: MediaStream;
  label: string;
  isMuted?: boolean;
  /** The browser would not play it with sound. */
  onBlocked?: (isMuted: true) => void;
}

export function Video({ stream, label, isMuted = true, onBlocked }: VideoProps): ReactElement {
  const ref = useRef<HTMLVideoElement>(null);
  useLayoutEffect(() => {
    const video = ref.current;
    if (!video) return;
    if (video.srcObject !== stream) video.srcObject = stream;
    video.muted = isMuted;
    video.play().catch(({ name }: Error) => name === "NotAllowedError" && onBlocked?.(true));
  }, [stream, isMuted, onBlocked]);
  return <video ref={ref} aria-label={label} autoPlay playsInline muted={isMuted} />;
}
