import { type ReactElement, useMemo } from "preact/compat";
import { encode } from "uqr";

export interface QrCodeProps {
  text: string;
  label: string;
}

/** Its colours are inline and important, which no extension's style sheet outranks. */
export function QrDrawing({ text, label }: QrCodeProps): ReactElement {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { border: 3, ecc: "M" });
    const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: squares.join("") };
  }, [text]);
  return (
    <svg className="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <rect width={size} height={size} rx={1.5} style="fill:#fff!important" />
      <path d={path} style="fill:#000!important" shapeRendering="crispEdges" />
    </svg>
  );
}
