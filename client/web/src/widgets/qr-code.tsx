import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** Black on white, with the margin that a scanner needs. */
export function QrCode({ text }: { text: string }) {
  const [size, path] = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: 4 });
    return [size, data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("")];
  }, [text]);
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={`QR code of ${text}`}>
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" shape-rendering="crispEdges" />
    </svg>
  );
}
